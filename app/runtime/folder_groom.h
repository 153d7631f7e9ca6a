#pragma once

#include "runtime/scene.h"

namespace floof {

class FolderWriter;
struct LoadedAvatar;

/// Reads the groom that the avatar's avatar.json names, if it names one.
void read_folder_groom(LoadedAvatar& loaded);

void write_folder_groom(FolderWriter& writer, const Scene& scene);

}  // namespace floof
