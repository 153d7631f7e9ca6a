#pragma once

#include <string>

#include "os/windows/win32.h"

namespace floof::os {

/// The user's security identifier, such as S-1-5-21-1-2-3-1001.
const std::wstring& user_identifier();

bool is_owned_by_user(const Handle& object);

/// For a new folder or pipe that the user owns, and nobody else may open.
class UserOnly {
public:
    UserOnly();

    SECURITY_ATTRIBUTES* attributes() { return &attributes_; }

private:
    LocalMemory<PSECURITY_DESCRIPTOR> descriptor_;
    SECURITY_ATTRIBUTES attributes_{.nLength = sizeof(SECURITY_ATTRIBUTES)};
};

}  // namespace floof::os
