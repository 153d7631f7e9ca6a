#include "output/windows/spout_sender.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <set>

#include "core/error.h"
#include "os/folders.h"
#include "os/utf8.h"
#include "os/windows/win32.h"

namespace floof::spout {
namespace {

/// Spout's SharedTextureInfo.
struct Record {
    std::uint32_t handle = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t format = 87;  // DXGI_FORMAT_B8G8R8A8_UNORM
    std::uint32_t usage = 0;
    std::array<char, 256> program{};
    std::uint32_t flags = 0;
};
static_assert(sizeof(Record) == 280);

constexpr std::uint32_t kFilledByCpu = 0x80000000;
constexpr std::uint32_t kFilledByOpenGl = 0x40000000;

/// Spout's own settings program may change it, and every receiver then reads that many.
std::size_t most_senders() {
    DWORD count = 0;
    DWORD size = sizeof count;
    const bool is_set = RegGetValueW(HKEY_CURRENT_USER, LR"(Software\Leading Edge\Spout)", L"MaxSenders", RRF_RT_DWORD,
                                     nullptr, &count, &size) == ERROR_SUCCESS;
    return is_set ? std::clamp<DWORD>(count, 1, 65536) : 64;
}

/// A program that crashed while it held the mutex has left it to us.
bool with_mutex(const os::Handle& mutex, DWORD milliseconds, const std::function<void()>& action) {
    const DWORD outcome = WaitForSingleObject(os::native(mutex), milliseconds);
    if (outcome != WAIT_OBJECT_0 && outcome != WAIT_ABANDONED) {
        return false;
    }
    const std::unique_ptr<void, decltype(&ReleaseMutex)> held(os::native(mutex), ReleaseMutex);
    action();
    return true;
}

std::string name_in(std::span<const char> slot) {
    return {slot.begin(), std::find(slot.begin(), slot.begin() + kNameBytes - 1, '\0')};
}

void put_name(const std::string& name, std::span<char> slot) {
    std::fill_n(slot.begin(), kNameBytes, '\0');
    name.copy(slot.data(), kNameBytes - 1);
}

/// A sender that crashed has left its name, but not its record.
std::set<std::string> living_senders(std::span<const char> list) {
    std::set<std::string> names;
    for (; list.size() >= kNameBytes && list.front() != '\0'; list = list.subspan(kNameBytes)) {
        if (const std::string name = name_in(list); SharedMemory::exists(name)) {
            names.insert(name);
        }
    }
    return names;
}

void write_list(const std::set<std::string>& names, std::span<char> list) {
    std::ranges::fill(list, '\0');
    for (const std::string& name : names) {
        put_name(name, list);
        list = list.subspan(kNameBytes);
    }
}

/// Other senders name theirs in the system's code page, while Floof's own is UTF-8.
std::wstring object_name(const std::string& name) {
    UINT code_page = CP_ACP;
    GetLocaleInfoW(LOCALE_SYSTEM_DEFAULT, LOCALE_IDEFAULTANSICODEPAGE | LOCALE_RETURN_NUMBER,
                   reinterpret_cast<wchar_t*>(&code_page), sizeof code_page / sizeof(wchar_t));
    std::wstring text(name.size(), L'\0');
    text.resize(MultiByteToWideChar(code_page, 0, name.data(), name.size(), text.data(), text.size()));
    return text;
}

os::Handle named_mutex(const std::string& name) {
    return os::own(CreateMutexW(nullptr, FALSE, object_name(name).c_str()));
}

}  // namespace

SharedMemory::SharedMemory(const std::string& name, std::size_t bytes) : mutex_(named_mutex(name + "_mutex")) {
    const std::wstring wide_name = object_name(name);
    mapping_ = os::own(CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, 0, bytes, wide_name.c_str()));
    void* view = mapping_ && mutex_ ? MapViewOfFile(os::native(mapping_), FILE_MAP_ALL_ACCESS, 0, 0, 0) : nullptr;
    if (view == nullptr) {
        const std::error_code cause = os::windows_error();
        fail("its shared memory \"{}\" cannot be opened ({}), as when another Spout program runs as administrator",
             name, cause.message());
    }
    view_.reset(static_cast<char*>(view), UnmapViewOfFile);
    // Whoever made it chose its size, and older versions of Spout chose less.
    MEMORY_BASIC_INFORMATION region{};
    VirtualQuery(view, &region, sizeof region);
    size_ = std::min<std::size_t>(bytes, region.RegionSize);
}

/// Some senders have UTF-8 for their code page too.
bool SharedMemory::exists(const std::string& name) {
    return std::ranges::any_of(std::array{object_name(name), os::widen(name)}, [](const std::wstring& wide_name) {
        const os::Handle mapping = os::own(OpenFileMappingW(FILE_MAP_READ, FALSE, wide_name.c_str()));
        return mapping || GetLastError() != ERROR_FILE_NOT_FOUND;
    });
}

bool SharedMemory::edit(const std::function<void(std::span<char>)>& change) const {
    return with_mutex(mutex_, 2000, [&] { change({view_.get(), size_}); });
}

Sender::Sender(const std::string& wanted_name, const SharedPicture& picture)
    : list_("SpoutSenderNames", most_senders() * kNameBytes), active_("ActiveSenderName", kNameBytes) {
    if (!list_.edit([&](std::span<char> list) { join(list, wanted_name, picture); })) {
        fail("another program keeps the list of senders to itself");
    }
}

void Sender::join(std::span<char> list, const std::string& wanted_name, const SharedPicture& picture) {
    std::set<std::string> names = living_senders(list);
    if (names.size() >= list.size() / kNameBytes) {
        fail("its list is full, with {} senders", names.size());
    }
    name_ = wanted_name;
    for (int number = 1; names.contains(name_); ++number) {
        name_ = fmt::format("{}_{}", wanted_name, number);
    }
    // Receivers drop a name that has no record, so that comes first.
    record_ = std::make_unique<SharedMemory>(name_, sizeof(Record));
    describe(picture);
    texture_mutex_ = named_mutex(name_ + "_SpoutAccessMutex");
    frame_count_ = os::own(CreateSemaphoreW(nullptr, 1, LONG_MAX, object_name(name_ + "_Count_Semaphore").c_str()));
    names.insert(name_);
    write_list(names, list);
    active_.edit([&](std::span<char> slot) { put_name(name_, slot); });
}

Sender::~Sender() {
    list_.edit([&](std::span<char> list) {
        std::set<std::string> names = living_senders(list);
        names.erase(name_);
        write_list(names, list);
        active_.edit([&](std::span<char> slot) {
            if (name_in(slot) == name_) {
                put_name(names.empty() ? "" : *names.begin(), slot);
            }
        });
    });
}

void Sender::describe(const SharedPicture& picture) {
    if (picture == described_) {
        return;
    }
    Record record{.handle = picture.handle,
                  .width = static_cast<std::uint32_t>(picture.size.x),
                  .height = static_cast<std::uint32_t>(picture.size.y),
                  .flags = picture.is_filled_by_cpu ? kFilledByCpu : kFilledByOpenGl};
    os::to_utf8(os::program_path()).copy(record.program.data(), record.program.size() - 1);
    if (record_->edit([&](std::span<char> bytes) { std::memcpy(bytes.data(), &record, sizeof record); })) {
        described_ = picture;
    }
}

void Sender::send(const std::function<void()>& write) const {
    constexpr DWORD kFourFrames = 67;
    if (!texture_mutex_) {
        write();
    } else if (!with_mutex(texture_mutex_, kFourFrames, write)) {
        return;
    }
    ReleaseSemaphore(os::native(frame_count_), 1, nullptr);
}

}  // namespace floof::spout
