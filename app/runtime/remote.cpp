#include "runtime/remote.h"

#include <cctype>
#include <utility>

#include "core/error.h"
#include "core/log.h"
#include "document/document_effects.h"
#include "os/process.h"
#include "platform/hotkeys.h"
#include "runtime/control_socket.h"
#include "runtime/gesture_library.h"
#include "runtime/placed_camera.h"
#include "runtime/redeems/redeem_secret.h"
#include "tracking/tracker.h"

namespace floof {
namespace {

bool is_typed(std::string_view chord) {
    const auto has = [&](std::string_view word) { return chord.find(word) != std::string_view::npos; };
    const bool is_function_key = has("F") && std::isdigit(static_cast<unsigned char>(chord.back())) != 0;
    return !has("Ctrl+") && !has("Alt+") && !has("Super+") && !is_function_key;
}

}  // namespace

Remote::Remote(Document document, Inbox& inbox, RemoteHost host, bool hotkeys)
    : inbox_(inbox), host_(std::move(host)), document_(std::move(document)) {
    try {
        if (hotkeys) {
            hotkeys_ = std::make_unique<Hotkeys>([this](const std::string& chord, bool down) { hear(chord, down); });
        }
    } catch (const Error& error) {
        hotkey_problem_ =
            fmt::format("Hotkeys are off, as {}. Have shortcuts of your own run `floof ctl` instead.", error.what());
    }
    try {
        const auto run = [this](const std::vector<std::string>& words, const IsAwaited& is_awaited) {
            return run_remote_command(words, this->document(), inbox_, host_, is_awaited);
        };
        server_ = std::make_unique<ControlServer>(os::process_id(), run, is_quick_command);
    } catch (const Error& error) {
        socket_problem_ = fmt::format("`floof ctl` cannot reach this Floof. {}", error.what());
    }
}

Remote::~Remote() = default;

Document Remote::document() const {
    const std::lock_guard lock(mutex_);
    return document_;
}

void Remote::set_document(Document document) {
    const std::lock_guard lock(mutex_);
    document_ = std::move(document);
}

RedeemHost Remote::redeem_host() {
    return {[this] { return document(); },
            [this](const std::vector<std::string>& words) { run_remote_command(words, document(), inbox_, host_); },
            [this] { return inbox_.passing().times_cancelled(); }};
}

void Remote::set_capturing(bool capturing) {
    const std::lock_guard lock(mutex_);
    capturing_ = capturing;
    captured_.reset();
}

std::optional<std::string> Remote::take_captured() {
    const std::lock_guard lock(mutex_);
    return std::exchange(captured_, std::nullopt);
}

void Remote::set_typing(bool typing) {
    const std::lock_guard lock(mutex_);
    typing_ = typing;
}

void Remote::hear(const std::string& chord, bool down) {
    std::unique_lock lock(mutex_);
    if (down && std::exchange(capturing_, false)) {
        captured_ = chord;
    } else if (!down || !typing_ || !is_typed(chord)) {
        const std::vector<Cue> cues =
            cues_for_key(*document_.character, chord, down ? Cue::Verb::kPress : Cue::Verb::kRelease);
        lock.unlock();
        for (const Cue& cue : cues) {
            try {
                inbox_.post(with_gesture(cue));
            } catch (const Error& error) {
                log_warning(fmt::format("{}: {}", chord, error.what()));
            }
        }
    }
}

StreamRemote::StreamRemote(const Scene& scene, Inbox& inbox, bool hotkeys, std::optional<int> redeem_port)
    : scene_(scene),
      inbox_(inbox),
      remote_(scene.document, inbox,
              RemoteHost{.kind = "stream",
                         .edit = [this](const std::string& /*label*/, const auto& change) { edit(change); },
                         .by_hand = [document = scene.document] { return document; },
                         .recalibrate = [this] { return recalibrate(); }},
              hotkeys) {
    if (!remote_.socket_problem().empty()) {
        log_warning(remote_.socket_problem());
    }
    if (redeem_port) {
        redeems_.emplace(*redeem_port, redeem_secret(), remote_.redeem_host());
        log_info(fmt::format("taking redeems at {}, with the token in {}", redeems_->address(),
                             redeem_secret_file().string()));
    }
}

std::shared_ptr<Tracker> StreamRemote::follow(std::shared_ptr<Tracker> tracker) {
    const std::lock_guard lock(mutex_);
    tracker_ = tracker;
    return tracker;
}

void StreamRemote::edit(const DocumentChange& change) {
    const float margin = framing_margin(effects_of(scene_.document));
    scene_.document = edited(scene_.document, change);
    if (framing_margin(effects_of(scene_.document)) != margin) {
        const Placement placement = scene_.view.placement.value_or(scene_.document.placement);
        scene_.view.camera = placed_camera(shot_of(scene_.document, placement, scene_.view), placement);
        scene_.view.fitted_cameras = fitted_cameras(scene_.document, scene_.view);
    }
    inbox_.post(scene_);
    remote_.set_document(scene_.document);
}

std::future<std::string> StreamRemote::recalibrate() {
    const std::lock_guard lock(mutex_);
    const std::shared_ptr<Tracker> tracker = tracker_.lock();
    if (!tracker) {
        fail("tracking has not started yet; try again in a moment");
    }
    return tracker->calibrate();
}

}  // namespace floof
