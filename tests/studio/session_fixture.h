#pragma once

#include <algorithm>

#include "fixture.h"
#include "studio/files/preset_library.h"
#include "studio/session.h"
#include "support/eventually.h"

namespace floof::test {

class SessionTest : public StudioTest {
protected:
    static StudioOptions small(std::optional<std::string> avatar) {
        return {.avatar = std::move(avatar), .source = "demo", .scene = {.size = glm::ivec2(16, 16)}};
    }

    /// For tests of files alone, in which drawing is only a cost.
    static StudioOptions idle(std::string avatar) {
        StudioOptions options = small(std::move(avatar));
        options.frames_per_second = 1;
        return options;
    }

    static bool has_notice(Session& session, std::string_view words) {
        return std::ranges::any_of(session.notices.current(),
                                   [&](const Notice& notice) { return notice.text.find(words) != std::string::npos; });
    }

    static bool runs_until(Session& session, const std::function<bool()>& condition) {
        return eventually([&] {
            session.update();
            return condition();
        });
    }

    static std::string resolved(const std::filesystem::path& path) { return resolved_path(path).string(); }

    static const ShellParams& shell(Session& session, std::size_t surface = 0) {
        return session.document().current().materials[surface].shell.value();
    }

    /// Gives the first surface one length all over.
    static void groom(OpenDocument& document, float length) {
        document.edit("Length", [&](Document& current) {
            const std::vector points(current.avatar->surfaces[0].vertex_count, GroomPoint{.length = length});
            current.grooms[0] = std::make_shared<const SurfaceGroom>(SurfaceGroom{points});
        });
    }

    static float groomed_length(const Document& current) {
        return current.grooms[0] ? current.grooms[0]->points.at(0).length : -1;
    }
};

}  // namespace floof::test
