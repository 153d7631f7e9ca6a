// get-face-model.exe, which stands in for tools/get-face-model. Windows has no npm, so every model comes straight from
// Google, and there is no fallback. FLOOF_FACE_MODEL_URL replaces the face model's address; if empty, nothing is got.
#include <array>
#include <cstdio>
#include <optional>

#include "cli/windows/get_face_model/download.h"
#include "core/error.h"
#include "core/files.h"
#include "core/paths.h"
#include "os/environment.h"
#include "os/start_up.h"
#include "os/utf8.h"
#include "os/windows/win32.h"

namespace floof {
namespace {

namespace fs = std::filesystem;

struct ModelFile {
    const char* name;
    std::size_t size;
    const char* sha256;
    const char* place;  ///< Under kModelServer.
};

constexpr const char* kModelServer = "https://storage.googleapis.com/";

constexpr ModelFile kFaceModel{"face_landmarker.task", 3758596,
                               "64184e229b263107bc2b804c6625db1341ff2bb731874b0bcc2fe6544e0bc9ff",
                               "mediapipe-models/face_landmarker/face_landmarker/float16/1/face_landmarker.task"};

constexpr std::array kBodyModels = {
    ModelFile{"pose_landmark_lite.tflite", 2819824, "f17bfbecadb61c3be1baa8b8d851cc6619c870a87167b32848ad20db306b9d61",
              "mediapipe-assets/pose_landmark_lite.tflite?generation=1661875901231143"},
    ModelFile{"hand_landmark_lite.tflite", 2071408, "d7fde8ac11f8ce03f8663775bfc323f4fc9f2a38062b4f4efa142874ef5b2a48",
              "mediapipe-assets/modules/hand_landmark/hand_landmark_lite.tflite?generation=1782183538030829"},
    ModelFile{"palm_detection_lite.tflite", 1985440, "e9a4aaddf90dda56a87235303cf00e4c2d3fb28725f68fd88772997dac905c18",
              "mediapipe-assets/palm_detection_lite.tflite?generation=1661875885885770"},
};

void say(const std::string& line) {
    std::fputs((line + '\n').c_str(), stderr);
}

/// Nothing if it is not set, which differs from its being empty.
std::optional<std::string> replaced_address() {
    const bool is_set = GetEnvironmentVariableW(L"FLOOF_FACE_MODEL_URL", nullptr, 0) > 0;
    return is_set ? std::optional(os::environment("FLOOF_FACE_MODEL_URL")) : std::nullopt;
}

bool is_intact_in(const fs::path& folder, const ModelFile& model) {
    std::error_code ignored;
    return fs::file_size(folder / model.name, ignored) == model.size &&
           sha256_of(read_file(folder / model.name, model.size)) == model.sha256;
}

void ensure_cached(const ModelFile& model, const std::string& url) {
    const fs::path file = user_cache_dir() / model.name;
    if (is_intact_in(user_cache_dir(), model)) {
        return;
    }
    try {
        if (fs::remove(file)) {  // Floof would otherwise choose it.
            say(os::to_utf8(file) + " is damaged, so it has been removed.");
        }
        if (replaced_address() == "") {
            fail("FLOOF_FACE_MODEL_URL is empty");
        }
        say(fmt::format("Getting Google's {} (Apache-2.0, {:.1f} MB) from {}", model.name, model.size / 1e6, url));
        const std::string bytes = download(url, model.size + 1);
        if (sha256_of(bytes) != model.sha256) {
            fail("what came has the wrong size or SHA-256");
        }
        write_file_atomically(file, bytes);
        say("Saved " + os::to_utf8(file));
    } catch (const std::exception& error) {
        fail("No {}: {}. Try again online, or put a copy in {}.", model.name, error.what(),
             os::to_utf8(user_cache_dir()));
    }
}

void ensure_face_model() {
    const std::string chosen = os::environment("FLOOF_FACE_MODEL");
    if (chosen.empty()) {
        ensure_cached(kFaceModel, replaced_address().value_or(std::string(kModelServer) + kFaceModel.place));
    } else if (!fs::is_regular_file(os::to_path(chosen))) {
        fail("No face model: FLOOF_FACE_MODEL is {}, which is not a file; correct or unset it.", chosen);
    }
}

void ensure_body_models() {
    const std::string chosen = os::environment("FLOOF_BODY_MODELS");
    for (const ModelFile& model : kBodyModels) {
        if (chosen.empty()) {
            ensure_cached(model, std::string(kModelServer) + model.place);
        } else if (!is_intact_in(os::to_path(chosen), model)) {
            fail("FLOOF_BODY_MODELS is {}, where {} is missing or damaged; correct or unset it.", chosen, model.name);
        }
    }
}

}  // namespace
}  // namespace floof

int main(int argc, char** argv) {
    floof::os::prepare_process();
    const std::string_view flag = argc == 2 ? argv[1] : "";
    if (argc > 2 || (!flag.empty() && flag != "--full" && flag != "--body")) {
        floof::say("Usage: get-face-model [--full|--body]");
        return 2;
    }
    try {
        flag == "--body" ? floof::ensure_body_models() : floof::ensure_face_model();
        return 0;
    } catch (const std::exception& error) {
        floof::say(error.what());
        return 1;
    }
}
