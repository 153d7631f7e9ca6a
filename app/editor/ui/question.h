#pragma once

#include <functional>
#include <string>
#include <vector>

#include "editor/ui/control_map.h"

namespace floof {

struct Answer {
    std::string label;
    std::function<void()> action;
};

/// A question that must be answered, or cancelled, before anything else is done.
class Question {
public:
    /// The first answer is the one that Enter gives. Cancel is added.
    void ask(std::string title, std::string words, std::vector<Answer> answers);

    bool open() const { return !answers_.empty(); }

    /// Gives the action of the answer that was just chosen, if any.
    std::function<void()> draw(ControlMap& controls);

private:
    std::string title_;
    std::string words_;
    std::vector<Answer> answers_;
};

}  // namespace floof
