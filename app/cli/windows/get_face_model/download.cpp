#include "cli/windows/get_face_model/download.h"

#include <fmt/format.h>

#include <array>

#include "core/error.h"
#include "os/windows/win32.h"
// They need windows.h first.
#include <bcrypt.h>
#include <wininet.h>

namespace floof {
namespace {

using Internet = std::unique_ptr<void, decltype(&InternetCloseHandle)>;

void require_internet(bool succeeded) {
    if (succeeded) {
        return;
    }
    switch (const DWORD cause = GetLastError()) {
        case ERROR_INTERNET_NAME_NOT_RESOLVED:
        case ERROR_INTERNET_CANNOT_CONNECT:
            fail("its server cannot be reached");
        case ERROR_INTERNET_TIMEOUT:
            fail("its server does not answer");
        default:
            fail("the download failed (WinINet error {})", cause);
    }
}

}  // namespace

std::string download(const std::string& url, std::size_t most_bytes) {
    const Internet session(InternetOpenW(L"Floof", INTERNET_OPEN_TYPE_PRECONFIG, nullptr, nullptr, 0),
                           InternetCloseHandle);
    require_internet(session != nullptr);
    DWORD milliseconds = 15000;
    for (const DWORD option : {INTERNET_OPTION_CONNECT_TIMEOUT, INTERNET_OPTION_RECEIVE_TIMEOUT}) {
        InternetSetOptionW(session.get(), option, &milliseconds, sizeof milliseconds);
    }
    const Internet request(
        InternetOpenUrlW(
            session.get(), os::widen(url).c_str(), nullptr, 0,
            INTERNET_FLAG_RELOAD | INTERNET_FLAG_NO_CACHE_WRITE | INTERNET_FLAG_NO_COOKIES | INTERNET_FLAG_NO_UI, 0),
        InternetCloseHandle);
    require_internet(request != nullptr);
    DWORD status = HTTP_STATUS_OK;
    DWORD size = sizeof status;
    HttpQueryInfoW(request.get(), HTTP_QUERY_STATUS_CODE | HTTP_QUERY_FLAG_NUMBER, &status, &size, nullptr);
    if (status != HTTP_STATUS_OK) {
        fail("its server answers with error {}", status);
    }
    std::string bytes(most_bytes, '\0');
    std::size_t filled = 0;
    for (DWORD count = 1; count > 0 && filled < most_bytes; filled += count) {
        require_internet(InternetReadFile(request.get(), &bytes[filled], most_bytes - filled, &count) != FALSE);
    }
    bytes.resize(filled);
    return bytes;
}

std::string sha256_of(std::string_view bytes) {
    std::array<UCHAR, 32> digest{};
    BCRYPT_ALG_HANDLE algorithm = nullptr;
    if (BCryptOpenAlgorithmProvider(&algorithm, BCRYPT_SHA256_ALGORITHM, nullptr, 0) == 0) {
        BCryptHash(algorithm, nullptr, 0, reinterpret_cast<UCHAR*>(const_cast<char*>(bytes.data())), bytes.size(),
                   digest.data(), digest.size());
        BCryptCloseAlgorithmProvider(algorithm, 0);
    }
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace floof
