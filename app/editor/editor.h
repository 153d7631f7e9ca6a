#pragma once

#include <array>
#include <map>

#include "editor/dialogs/name_dialog.h"
#include "editor/maker/maker_state.h"
#include "editor/ui/control_map.h"
#include "editor/ui/file_dialog.h"
#include "editor/ui/picture.h"
#include "editor/ui/question.h"
#include "platform/window.h"
#include "studio/groom/furify_job.h"
#include "studio/groom/tools.h"
#include "studio/manual_viewer.h"
#include "studio/paint/linked_textures.h"
#include "studio/paint/paint_tools.h"
#include "studio/picture_feed.h"
#include "studio/previews/preset_catalogue.h"
#include "studio/previews/still_renderer.h"
#include "studio/report_job.h"
#include "studio/session.h"
#include "studio/studio_remote.h"

namespace floof {

struct GuideAvatar {
    std::string title;
    GuiPicture picture;
};

struct GuideState {
    std::optional<int> step;  ///< Read from the settings at first use.
    float height = 0;
    std::map<std::string, GuideAvatar> avatars;  ///< The bundled ones, by the name that opens each.
};

struct PackDialogState {
    bool open = false;
    std::array<std::filesystem::path, 4> channels;
};

/// What panels and actions share. An exception must not leave a panel while ImGui is mid-window, so they run
/// whatever may fail through attempt().
struct Editor {
    Session& session;
    PictureFeed& feed;
    StudioRemote remote{Window::wake};
    StillRenderer stills;
    GroomSettings groom;
    PaintTools paint;
    LinkedTextures linked_textures;  ///< The Paint panel updates it.
    FurifyJob furify;                ///< The Groom panel updates it.
    GuiPicture output_picture;       ///< The broadcast's newest.
    bool placing = false;            ///< The middle of the window shows that picture, and the avatar is placed in it.

    std::string placed_prop;  ///< The one whose handles show, if any. The Expressions panel sets it.

    FileDialog files;
    NameDialog names;
    Question question;
    PackDialogState pack_dialog;
    GuideState guide;
    MakerState maker;
    bool shortcuts_open = false;
    ManualViewer manual;
    ReportJob report;
    std::optional<std::filesystem::path> dropped_picture;  ///< Waits one frame for a panel; see picture_drop.h.

    ControlMap controls;
    std::string front_tab = "Fur";  ///< A panel's title. Set it to bring that tab to the front.
    // Only one field has the keyboard at a time, so all share these.
    std::string typed_text;
    std::array<char, 128> picker_search{};
    std::vector<PresetCard> presets;  ///< As listed_presets() last found them.
    bool quitting = false;

    OpenDocument& document() const { return session.document(); }
    Selection& selection() const { return session.selection; }
    bool attempt(const std::function<void()>& action) const { return session.notices.attempt(action); }

    /// Edits the document. If the edit is refused, there is a notice.
    void edit(std::string_view label, const DocumentChange& change) const {
        attempt([&] { document().edit(label, change); });
    }

    /// Whether a file, a name or an answer is being asked for.
    bool asking() const { return files.open() || names.open() || question.open(); }
};

}  // namespace floof
