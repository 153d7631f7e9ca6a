#pragma once

#include <future>
#include <optional>
#include <thread>

#include "avatar/avatar.h"
#include "fur/sprite/bake.h"

namespace floof {

/// Keeps a drawing's fur in step with a recipe, baking on a thread of its own.
class SpriteBaker {
public:
    /// One for each set of faces that share their fur.
    using Bakes = std::vector<SpriteBake>;

    explicit SpriteBaker(const Avatar& avatar);

    /// Which of the bakes a face uses.
    std::size_t bake_of(std::size_t face) const;

    /// New bakes, when there are any. With `wait` they are for this recipe. Without, it returns at once, and they may
    /// be for an earlier one: a bake is left to finish, so that a slider's drag shows progress.
    std::optional<Bakes> update(const SpriteRecipe& recipe, bool wait);

private:
    void start(const SpriteRecipe& recipe);

    std::shared_ptr<const Drawing> drawing_;
    std::vector<Image> faces_;
    std::vector<std::vector<const Image*>> sets_;
    std::optional<SpriteRecipe> latest_;  ///< Baked, or being baked.
    std::future<Bakes> result_;
    std::jthread worker_;  ///< Last, so that it stops before what it reads is gone.
};

}  // namespace floof
