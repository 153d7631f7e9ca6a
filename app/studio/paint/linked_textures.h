#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <optional>

#include "core/clock.h"
#include "core/worker.h"
#include "fur/painting/paint_canvas.h"
#include "os/files.h"
#include "studio/notices.h"
#include "studio/open_document.h"

namespace floof {

/// Exports colour textures, and follows their files. One that changes is read on another thread once it has come to
/// rest, and its changes become a step of the history. If it cannot be read, the paint stays and there is a notice.
class LinkedTextures {
public:
    /// It replaces whatever is there, so ask the user first.
    void export_to(const Document& document, std::shared_ptr<const PaintCanvas> canvas, std::size_t plan,
                   const std::filesystem::path& file);

    /// Takes in a picture that exists, and follows it from then on.
    void follow(const Document& document, std::shared_ptr<const PaintCanvas> canvas, std::size_t plan,
                const std::filesystem::path& file);

    /// Call it several times a second.
    void update(OpenDocument& document, Notices& notices);

    bool busy() const { return job_.valid(); }

    /// Whether a link's file is left alone until the user chooses it again, as it is on another computer.
    bool leaves_alone(const std::filesystem::path& file) const;

    /// Call when another avatar has been opened.
    void start_afresh();

private:
    using Apply = std::function<void(OpenDocument&, Notices&)>;
    struct Watch {
        os::FileStamp seen;                 ///< At the last look.
        std::optional<os::FileStamp> read;  ///< So that what was undone or refused is not read again.
        bool is_left_alone = false;
    };

    void watch_new_links(const OpenDocument& document, Notices& notices);
    void look(const Document& document);

    std::map<std::filesystem::path, Watch> watches_;
    Clock::time_point next_look_;
    std::future<Apply> job_;
    Worker worker_;
};

}  // namespace floof
