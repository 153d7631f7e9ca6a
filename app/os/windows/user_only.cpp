#include "os/windows/user_only.h"

#include <aclapi.h>
#include <sddl.h>

#include <array>

namespace floof::os {
namespace {

std::wstring identifier_text(PSID identifier) {
    wchar_t* text = nullptr;
    require_success(ConvertSidToStringSidW(identifier, &text) != FALSE);
    return LocalMemory<wchar_t*>(text).get();
}

}  // namespace

const std::wstring& user_identifier() {
    static const std::wstring identifier = [] {
        HANDLE opened = nullptr;
        require_success(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened) != FALSE);
        const Handle token = own(opened);
        struct {
            TOKEN_USER user;
            std::array<BYTE, SECURITY_MAX_SID_SIZE> room;
        } answer{};
        DWORD size = 0;
        require_success(GetTokenInformation(opened, TokenUser, &answer, sizeof answer, &size) != FALSE);
        return identifier_text(answer.user.User.Sid);
    }();
    return identifier;
}

bool is_owned_by_user(const Handle& object) {
    PSID owner = nullptr;
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    const DWORD result = GetSecurityInfo(native(object), SE_KERNEL_OBJECT, OWNER_SECURITY_INFORMATION, &owner, nullptr,
                                         nullptr, nullptr, &descriptor);
    const LocalMemory<PSECURITY_DESCRIPTOR> holds_owner(descriptor);
    return result == ERROR_SUCCESS && owner != nullptr && identifier_text(owner) == user_identifier();
}

UserOnly::UserOnly() {
    // The owner, and a list that inherits nothing and gives all rights to the user, also in whatever a folder holds.
    const std::wstring rules = L"O:" + user_identifier() + L"D:P(A;OICI;FA;;;" + user_identifier() + L")";
    require_success(ConvertStringSecurityDescriptorToSecurityDescriptorW(
                        rules.c_str(), SDDL_REVISION_1, &attributes_.lpSecurityDescriptor, nullptr) != FALSE);
    descriptor_.reset(attributes_.lpSecurityDescriptor);
}

}  // namespace floof::os
