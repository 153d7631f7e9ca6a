#pragma once

#include "avatar/avatar.h"

namespace floof {

/// Finds humanoid bones, and ears and tails to put on springs, by their names, unless the file listed its own.
void guess_rig(Avatar& avatar);

/// Turns a humanoid whose legs and toes show that it faces away. Returns whether it did.
bool turn_to_the_front(Avatar& avatar);

/// As guess_rig(), but also reads bones that all start with the character's name, and may turn it to the front.
/// Returns whether it did either.
bool guess_and_correct_rig(Avatar& avatar, bool may_turn);

}  // namespace floof
