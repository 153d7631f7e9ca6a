#include "import/gltf/node_tree.h"

#include <fmt/core.h>

#include <algorithm>

namespace floof {
namespace {

constexpr int kDeepest = 512;  // Assimp walks the tree by recursion.

std::vector<bool> scene_roots(const GltfFile& file) {
    const JsonCursor nodes = file["nodes"];
    const JsonCursor listed = file["scenes"].at(file["scene"].count())["nodes"];
    std::vector<bool> shown(nodes.size(), !listed);
    for (const JsonCursor& root : listed.elements()) {
        shown[root.index_into(nodes)] = true;
    }
    return shown;
}

}  // namespace

NodeTree::NodeTree(const GltfFile& file) : children(file["nodes"].size()), shown(scene_roots(file)) {
    const JsonCursor nodes = file["nodes"];
    std::vector<bool> has_parent(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const JsonCursor& reference : nodes.at(node)["children"].elements()) {
            const std::size_t child = reference.index_into(nodes);
            if (has_parent[child]) {
                nodes.at(child).reject("has two parents, or is in a loop of nodes");
            }
            has_parent[child] = true;
            children[node].push_back(child);
        }
    }
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (!has_parent[node]) {
            roots.push_back(node);
        }
    }

    std::vector<int> depths(nodes.size(), 0);
    for (std::vector<std::size_t> waiting = roots; !waiting.empty();) {
        const std::size_t node = waiting.back();
        waiting.pop_back();
        if (++depths[node] > kDeepest) {
            nodes.at(node).reject(fmt::format("is more than the limit of {} nodes deep", kDeepest));
        }
        for (const std::size_t child : children[node]) {
            depths[child] = depths[node];
            shown[child] = shown[child] || shown[node];
            waiting.push_back(child);
        }
    }
    if (const auto unreached = std::ranges::find(depths, 0); unreached != depths.end()) {
        nodes.at(unreached - depths.begin()).reject("is in a loop of nodes");
    }
}

}  // namespace floof
