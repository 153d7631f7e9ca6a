#include "fur/sprite/baker.h"

namespace floof {

SpriteBaker::SpriteBaker(const Avatar& avatar)
    : drawing_(avatar.drawing), faces_(avatar.images), sets_(sets_sharing_fur(faces_)) {}

std::size_t SpriteBaker::bake_of(std::size_t face) const {
    return std::ranges::find_if(sets_, [&](const auto& set) { return std::ranges::count(set, &faces_[face]) > 0; }) -
           sets_.begin();
}

void SpriteBaker::start(const SpriteRecipe& recipe) {
    std::packaged_task<Bakes(std::stop_token)> task([this, recipe](const std::stop_token& stop) {
        const SpriteView view = view_of_card(*drawing_, recipe.params.resolution);
        Bakes bakes;
        for (std::size_t set = 0; set < sets_.size() && !stop.stop_requested(); ++set) {
            bakes.push_back(bake_sprite(*drawing_, sets_[set], recipe, view, stop));
        }
        return bakes;
    });
    latest_ = recipe;
    result_ = task.get_future();
    worker_ = std::jthread(std::move(task));
}

std::optional<SpriteBaker::Bakes> SpriteBaker::update(const SpriteRecipe& recipe, bool wait) {
    if (latest_ != recipe && (wait || !result_.valid())) {
        start(recipe);
        if (!wait) {
            return std::nullopt;
        }
    }
    if (result_.valid() && (wait || result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)) {
        return result_.get();
    }
    return std::nullopt;
}

}  // namespace floof
