#pragma once

#include "editor/picture_feed.h"
#include "editor/session.h"
#include "editor/ui/control_map.h"
#include "editor/ui/file_dialog.h"
#include "editor/ui/question.h"

namespace floof {

/// What panels and actions work with. An exception must not leave a panel while ImGui is mid-window, so they run
/// whatever may fail through attempt().
struct Editor {
    Session& session;
    PictureFeed& feed;
    FileDialog files;
    Question question;
    ControlMap controls;
    bool quitting = false;

    Document& document() const { return session.document(); }
    bool attempt(const std::function<void()>& action) const { return session.notices().attempt(action); }
};

}  // namespace floof
