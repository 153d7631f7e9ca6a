#pragma once

#include <optional>
#include <vector>

#include "tracking/face/detector.h"

namespace floof {

/// Decides which of the faces in view to follow: the first one, known by where it was last seen.
class Subject {
public:
    /// Where the subject was last seen.
    const std::optional<Region>& last_place() const { return place_; }

    /// Whether the face being followed is someone else's, who is there only until the subject is back.
    bool has_stand_in() const { return stand_in_; }

    /// Notes the face that was followed in this frame.
    void follow(const Region& face, double time);

    /// While no face is followed: the best of `faces` to take up, if any may be.
    std::optional<Region> choose(const std::vector<Detection>& faces, double time);

    /// While a stand-in at `followed` is: the subject, if it is among `faces`.
    std::optional<Region> find_returned(const std::vector<Detection>& faces, const Region& followed) const;

private:
    bool is_bystander(const Region& face) const;

    std::optional<Region> place_;
    double last_seen_ = 0;
    std::vector<Region> bystanders_;  ///< Faces seen, since the loss, where the subject could not have got to.
    bool stand_in_ = false;
};

}  // namespace floof
