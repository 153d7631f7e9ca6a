#include "output/linux/pipewire_abi.h"

#include "core/error.h"
#include "os/module.h"

namespace floof::pipewire {
namespace {

template <typename Function>
void load(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(os::load_function("libpipewire-0.3.so.0", name));
}

Library load_library() {
    Library pw{};
    try {
        load(pw.init, "pw_init");
        load(pw.get_library_version, "pw_get_library_version");
        load(pw.thread_loop_new, "pw_thread_loop_new");
        load(pw.thread_loop_get_loop, "pw_thread_loop_get_loop");
        load(pw.thread_loop_start, "pw_thread_loop_start");
        load(pw.thread_loop_lock, "pw_thread_loop_lock");
        load(pw.thread_loop_unlock, "pw_thread_loop_unlock");
        load(pw.thread_loop_stop, "pw_thread_loop_stop");
        load(pw.thread_loop_destroy, "pw_thread_loop_destroy");
        load(pw.context_new, "pw_context_new");
        load(pw.context_connect, "pw_context_connect");
        load(pw.context_destroy, "pw_context_destroy");
        load(pw.properties_new, "pw_properties_new");
        load(pw.stream_new_simple, "pw_stream_new_simple");
        load(pw.stream_connect, "pw_stream_connect");
        load(pw.stream_update_params, "pw_stream_update_params");
        load(pw.stream_get_state, "pw_stream_get_state");
        load(pw.stream_dequeue_buffer, "pw_stream_dequeue_buffer");
        load(pw.stream_queue_buffer, "pw_stream_queue_buffer");
        load(pw.stream_trigger_process, "pw_stream_trigger_process");
        load(pw.stream_destroy, "pw_stream_destroy");
    } catch (const std::runtime_error& error) {
        fail("PipeWire 0.3.34 or later is not installed ({}); run `sudo apt install pipewire`", error.what());
    }
    pw.init(nullptr, nullptr);
    return pw;
}

}  // namespace

const Library& library() {
    static const Library loaded = load_library();
    return loaded;
}

}  // namespace floof::pipewire
