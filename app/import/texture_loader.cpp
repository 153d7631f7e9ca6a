#include "import/texture_loader.h"

#include "core/error.h"
#include "core/input_limits.h"
#include "import/linked_files.h"

namespace floof {

std::optional<int> TextureLoader::embedded(const std::string& name, const std::function<std::string()>& read_bytes) {
    const auto [entry, is_new] = loaded_.try_emplace(name);
    if (is_new) {
        try {
            avatar_.images.push_back(decode_image(read_bytes(), name));
            entry->second = static_cast<int>(avatar_.images.size()) - 1;
        } catch (const Error& error) {
            avatar_.warnings.emplace_back(error.what());
        }
    }
    return entry->second;
}

std::optional<int> TextureLoader::linked(const std::string& link) {
    const std::string name = fmt::format(R"({}: texture "{}")", model_.string(), link);
    return embedded(name, [&] {
        const auto path = find_linked_file(model_, link);
        if (!path) {
            fail("{} is missing; put it next to the model", name);
        }
        return read_file(*path, limits::kImageBytes);
    });
}

}  // namespace floof
