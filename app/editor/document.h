#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "runtime/scene.h"

namespace floof {

/// The presets that the user gave to surfaces, by surface name, each as a preset_reference(). Empty is bare.
using Assignments = std::map<std::string, std::string>;

/// Each surface's preset as it stands.
Assignments presets_in(const Scene& scene);

/// The scene that is being edited, and what of it is not yet saved. Every change goes through edit().
class Document {
public:
    /// `source` is what the avatar was opened by. `assignments` are already in the scene, in place of `originals`.
    Document(std::string source, Scene scene, Assignments assignments = {}, Assignments originals = {});

    const std::string& source() const { return source_; }
    const Scene& scene() const { return scene_; }
    const Assignments& assignments() const { return assignments_; }
    float avatar_height() const { return avatar_height_; }

    /// The preset that the avatar itself gives a surface; empty if it leaves it bare.
    std::string original_preset(std::size_t surface) const;

    /// Rises with each change.
    std::uint64_t revision() const { return revision_; }

    /// If `change` throws, the scene stays as it was.
    void edit(const std::function<void(Scene&)>& change);

    /// Gives a surface a preset as it is on disk, or no fur.
    void assign(std::size_t surface, const Material& material);
    void apply_to_all(std::size_t surface);

    bool unsaved(std::size_t surface) const;
    bool unsaved() const;

    /// Saves a surface's preset, as a copy among the user's presets if it is bundled. Returns the file.
    std::filesystem::path save(std::size_t surface);

    /// Other surfaces that use the file, or have the very same unsaved fur, follow. A bundled file is refused.
    void save_as(std::size_t surface, const std::filesystem::path& file);

    /// Saves each unsaved preset. Two that came from one file do not overwrite each other. Returns the files.
    std::vector<std::filesystem::path> save_all();

    /// Writes each unsaved preset to a new file among the user's presets, and changes nothing else. Returns the files.
    std::vector<std::filesystem::path> rescue() const;

private:
    void note_assignment(std::size_t surface);
    std::filesystem::path copy_file_for(std::size_t surface, std::string_view suffix = "") const;

    std::string source_;
    Scene scene_;
    std::vector<Material> saved_;
    Assignments assignments_;
    Assignments originals_;
    float avatar_height_;
    std::uint64_t revision_ = 0;
};

}  // namespace floof
