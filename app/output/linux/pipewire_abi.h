#pragma once

#include <cstddef>
#include <cstdint>

// The little of libpipewire-0.3's stable binary interface that a video source needs. The library is loaded as Floof
// runs, so that it is needed neither to build Floof nor to start it. tests/output/pipewire_abi_test.cpp holds each
// number and layout against PipeWire's own headers.

namespace floof::pipewire {

// The types of a POD, PipeWire's serialised value.
inline constexpr std::uint32_t kTypeId = 3;
inline constexpr std::uint32_t kTypeInt = 4;
inline constexpr std::uint32_t kTypeRectangle = 10;
inline constexpr std::uint32_t kTypeFraction = 11;
inline constexpr std::uint32_t kTypeObject = 15;
inline constexpr std::uint32_t kTypeChoice = 19;
inline constexpr std::uint32_t kChoiceRange = 1;

inline constexpr std::uint32_t kObjectFormat = 0x40003;
inline constexpr std::uint32_t kObjectBuffers = 0x40004;
inline constexpr std::uint32_t kObjectMeta = 0x40005;

inline constexpr std::uint32_t kParamEnumFormat = 3;
inline constexpr std::uint32_t kParamFormat = 4;
inline constexpr std::uint32_t kParamBuffers = 5;
inline constexpr std::uint32_t kParamMeta = 6;

// The keys of those objects.
inline constexpr std::uint32_t kFormatMediaType = 1;
inline constexpr std::uint32_t kFormatMediaSubtype = 2;
inline constexpr std::uint32_t kFormatPixels = 0x20001;
inline constexpr std::uint32_t kFormatSize = 0x20003;
inline constexpr std::uint32_t kFormatFrameRate = 0x20004;
inline constexpr std::uint32_t kBuffersCount = 1;
inline constexpr std::uint32_t kBuffersBlocks = 2;
inline constexpr std::uint32_t kBuffersSize = 3;
inline constexpr std::uint32_t kBuffersStride = 4;
inline constexpr std::uint32_t kMetaType = 1;
inline constexpr std::uint32_t kMetaSize = 2;

inline constexpr std::uint32_t kMediaVideo = 2;
inline constexpr std::uint32_t kMediaRaw = 1;
inline constexpr std::uint32_t kPixelsRgba = 11;
inline constexpr std::uint32_t kMetaHeader = 1;

inline constexpr int kDirectionOutput = 1;
inline constexpr std::uint32_t kAnyTarget = 0xFFFFFFFF;
inline constexpr int kFlagMapBuffers = 4;
inline constexpr int kFlagDriver = 8;

inline constexpr int kStateError = -1;
inline constexpr int kStateUnconnected = 0;
inline constexpr int kStateStreaming = 3;

struct Chunk {
    std::uint32_t offset;
    std::uint32_t size;
    std::int32_t stride;
    std::int32_t flags;
};

struct Block {
    std::uint32_t type;
    std::uint32_t flags;
    std::int64_t descriptor;
    std::uint32_t map_offset;
    std::uint32_t capacity;
    void* bytes;
    Chunk* chunk;
};

struct Meta {
    std::uint32_t type;
    std::uint32_t size;
    void* bytes;
};

struct Header {
    std::uint32_t flags;
    std::uint32_t offset;
    std::int64_t presentation_nanoseconds;
    std::int64_t decoding_offset;
    std::uint64_t sequence;
};

struct Buffer {
    std::uint32_t meta_count;
    std::uint32_t block_count;
    Meta* metas;
    Block* blocks;
};

/// Only its start, as the library makes them.
struct StreamBuffer {
    Buffer* buffer;
};

/// Version 0.
struct StreamEvents {
    using Unused = void (*)();

    std::uint32_t version = 0;
    Unused destroy = nullptr;
    Unused state_changed = nullptr;
    Unused control_info = nullptr;
    Unused io_changed = nullptr;
    void (*param_changed)(void* user, std::uint32_t param, const void* pod) = nullptr;
    Unused add_buffer = nullptr;
    Unused remove_buffer = nullptr;
    Unused process = nullptr;
    Unused drained = nullptr;
};

struct Context;
struct Core;
struct Loop;
struct Properties;
struct Stream;
struct ThreadLoop;

/// Each is the library's function of that name after `pw_`.
struct Library {
    void (*init)(int* argc, char*** argv);
    const char* (*get_library_version)();
    ThreadLoop* (*thread_loop_new)(const char* name, const void* properties);
    Loop* (*thread_loop_get_loop)(ThreadLoop*);
    int (*thread_loop_start)(ThreadLoop*);
    void (*thread_loop_lock)(ThreadLoop*);
    void (*thread_loop_unlock)(ThreadLoop*);
    void (*thread_loop_stop)(ThreadLoop*);
    void (*thread_loop_destroy)(ThreadLoop*);
    Context* (*context_new)(Loop*, Properties*, std::size_t user_bytes);
    Core* (*context_connect)(Context*, Properties*, std::size_t user_bytes);
    void (*context_destroy)(Context*);
    Properties* (*properties_new)(const char* key, ...);
    Stream* (*stream_new_simple)(Loop*, const char* name, Properties*, const StreamEvents*, void* user);
    int (*stream_connect)(Stream*, int direction, std::uint32_t target, int flags, const void** pods, std::uint32_t);
    int (*stream_update_params)(Stream*, const void** pods, std::uint32_t);
    int (*stream_get_state)(Stream*, const char** error);
    StreamBuffer* (*stream_dequeue_buffer)(Stream*);
    int (*stream_queue_buffer)(Stream*, StreamBuffer*);
    int (*stream_trigger_process)(Stream*);
    void (*stream_destroy)(Stream*);
};

/// Loads and starts the library, once. Throws Error if it is missing or too old.
const Library& library();

}  // namespace floof::pipewire
