#include "tracking/face/face_model.h"

#include <gtest/gtest.h>
#include <zip.h>

#include <map>

#include "core/files.h"
#include "support/errors.h"
#include "tracking/benchmark.h"
#include "tracking/face/detector.h"
#include "tracking/fixtures.h"
#include "tracking/head_angles.h"
#include "tracking/tflite_builder.h"

namespace floof::test {
namespace {

using Files = std::map<std::string, std::string>;

glm::vec3 stub_point(int index) {
    const glm::vec3 eyes[] = {{-4, 2, 0}, {4, 2, 0}};
    return index == 33 || index == 263 ? eyes[index / 263] : glm::vec3(index % 7 - 3, index % 11 - 5, index % 3 - 1);
}

std::string stub_geometry() {
    const auto as_bytes = [](float value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
    std::string mesh;
    for (int index = 0; index < static_cast<int>(kMeshPoints); ++index) {
        const glm::vec3 point = stub_point(index);
        for (const float value : {point.x, point.y, point.z, 0.0F, 0.0F}) {
            mesh += '\x1D' + as_bytes(value);
        }
    }
    std::string file =
        std::string{'\x0A', static_cast<char>(mesh.size() | 0x80U), static_cast<char>(mesh.size() >> 7U)} + mesh;
    for (char point = 1; point < 100; ++point) {
        file += std::string("\x12\x07\x08") + point + '\x15' + as_bytes(1);
    }
    return file;
}

/// A network that ignores its input.
std::string constant_network(const inference::Dimensions& input, const std::vector<std::vector<float>>& outputs) {
    TfliteBuilder net(input);
    std::vector<int> made;
    for (const std::vector<float>& values : outputs) {
        const inference::Dimensions dimensions{static_cast<int>(values.size())};
        made.push_back(net.node(inference::Operation::kReshape, {net.floats(dimensions, values)}, dimensions));
    }
    return net.finish(made);
}

/// A model that sees one face everywhere, turned 20 degrees and with its jaw half open.
Files stub_model() {
    std::vector<float> boxes(kAnchors * kValuesPerAnchor);
    std::vector<float> logits(kAnchors, -9);
    constexpr int kMiddle = 2 * (16 * 8 + 8);
    logits[kMiddle] = 9;
    std::ranges::copy(std::array{-4, -4, 10, 10, -2, 0, 2, 0}, &boxes[kMiddle * kValuesPerAnchor]);
    std::vector<float> landmarks;
    for (int index = 0; index < static_cast<int>(kMeshPoints + kIrisPoints); ++index) {
        const glm::vec3 point = 17.0F * (head_matrix({.yaw = 20}) * stub_point(index));
        landmarks.insert(landmarks.end(), {128 + point.x, 128 - point.y, -point.z});
    }
    std::vector<float> shapes(kShapeCount);
    shapes[1 + static_cast<int>(Shape::kJawOpen)] = 0.5F;
    return {{"face_detector.tflite", constant_network({1, 128, 128, 3}, {boxes, logits})},
            {"face_landmarks_detector.tflite", constant_network({1, 256, 256, 3}, {landmarks, {9}})},
            {"face_blendshapes.tflite", constant_network({1, 146, 2}, {shapes})},
            {"geometry_pipeline_metadata_landmarks.binarypb", stub_geometry()}};
}

std::filesystem::path write_task(const ScratchFolder& folder, const Files& files) {
    std::filesystem::path path = folder / "model.task";
    zip_t* archive = zip_open(path.string().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : files) {
        const auto index =
            zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
        zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
    }
    EXPECT_EQ(zip_close(archive), 0);
    return path;
}

}  // namespace

TEST(FaceModel, TakesAClipToFaceFrames) {
    const ScratchFolder folder;
    const ScopedVariable model("FLOOF_FACE_MODEL", write_task(folder, stub_model()));
    run_ffmpeg(folder, "-f lavfi -i color=red:s=320x240:r=10:d=0.5 clip.mp4");
    const auto source = open_face_source((folder / "clip.mp4").string());
    EXPECT_FALSE(source->info().calibrated);
    EXPECT_NE(source->info().model.find("478"), std::string::npos);
    const FaceFrame face = read_all(*source, 3).back();
    EXPECT_EQ(face.frame, 2);
    EXPECT_NEAR(face.head.yaw, 20, 0.5);
    EXPECT_EQ(face.shapes[Shape::kJawOpen], 0.5F);
    ASSERT_EQ(face.landmarks.size(), 478U);
    EXPECT_LT(face.landmarks[33].x, 160);
    EXPECT_GT(face.landmarks[263].x, 160);
    EXPECT_GT(source->preview().pixel(9, 9)[0], 240);
    EXPECT_EQ(benchmark_tracking((folder / "clip.mp4").string()).tracked_frames, 5);
    EXPECT_TRUE(fails_with([] { benchmark_tracking("demo"); }, {"no pictures"}));
}

TEST(FaceModel, DamageIsNamed) {
    const ScratchFolder folder;
    const auto refuses = [](const std::filesystem::path& path, std::string_view cause) {
        return fails_with([&] { load_face_model(path); }, {path.string(), cause, "floof get-face-model"});
    };
    const auto with = [&](const std::string& name, const std::string& bytes) {
        Files files = stub_model();
        files[name] = bytes;
        return write_task(folder, files);
    };
    std::string whole = read_file(write_task(folder, stub_model()), 1U << 20U);
    EXPECT_TRUE(refuses(folder.write("empty.task", ""), "not a usable face model"));
    EXPECT_TRUE(refuses(folder.write("half.task", whole.substr(0, whole.size() / 2)), "cut short"));
    whole[whole.size() / 3] ^= 1;
    EXPECT_TRUE(refuses(folder.write("flipped.task", whole), "face_detector.tflite is damaged"));
    EXPECT_TRUE(refuses(write_task(folder, {{"hands.tflite", "?"}}), "lacks face_detector.tflite"));
    EXPECT_TRUE(refuses(with("face_blendshapes.tflite", "not a network at all"), "shape network"));
    EXPECT_TRUE(refuses(with("face_detector.tflite", constant_network({1, 128, 128, 3}, {{1}})), "other sizes"));
    const std::string geometry = stub_geometry();
    for (std::size_t size = 0; size < 11720; size += 97) {
        EXPECT_THROW(read_canonical_face(geometry.substr(0, size)), Error) << size;
    }
}

TEST(FaceModel, IsLookedForInOrder) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder / "floof");
    const ScopedVariable unset("FLOOF_FACE_MODEL", "");
    const ScopedVariable cache("XDG_CACHE_HOME", folder / "cache");
    const ScopedVariable data("FLOOF_DATA_DIR", folder / "floof");
    EXPECT_TRUE(fails_with(find_face_model, {"no face model", "floof get-face-model"}));
    for (const char* better : {"cache/floof/face_mesh_solution_packed_assets.data",
                               "shared/data/models/face_landmarker.task", "cache/floof/face_landmarker.task"}) {
        const std::filesystem::path path = folder.write(better, "");
        EXPECT_TRUE(std::filesystem::equivalent(find_face_model(), path)) << better;
    }
    const ScopedVariable chosen("FLOOF_FACE_MODEL", folder / "mine.task");
    EXPECT_TRUE(fails_with(find_face_model, {"mine.task", "FLOOF_FACE_MODEL"}));
    EXPECT_EQ(folder.write("mine.task", ""), folder / "mine.task");
    EXPECT_EQ(find_face_model(), folder / "mine.task");
}

}  // namespace floof::test
