#pragma once

#include <functional>
#include <memory>
#include <string>

namespace floof {

enum class ContextChecks {
    kNormal,
    kDebug,  ///< Each GL error is reported from within the call that made it.
};

/// An OpenGL 4.5 core context that needs no window or display, prepared by gl::start. Any thread may have its own.
class HeadlessContext {
public:
    /// It starts as the calling thread's current context. Throws Error if there is no driver.
    explicit HeadlessContext(ContextChecks checks = ContextChecks::kNormal);
    /// It must not be current on another thread.
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

    /// A new context, current on no thread, that shares buffers, textures and programs with the calling thread's.
    /// Null unless that one is a HeadlessContext.
    static std::unique_ptr<HeadlessContext> sharing_with_current();

    /// For pictures that the broadcast must not wait for. It starts as the calling thread's context. A software
    /// renderer's contexts all queue for one pool of threads, so there it uses a second pool, if the driver offers one,
    /// and lowers the priority of that pool and of the calling thread.
    static std::unique_ptr<HeadlessContext> in_background();

    /// Makes it the calling thread's context, in place of any other. Throws Error if another thread holds it.
    void make_current() const;

    /// Whether it shares objects with the calling thread's context, which must be a HeadlessContext.
    bool shares_with_current() const;

    /// Lets another thread take it. Does nothing unless it is the calling thread's context.
    void release() const;

private:
    HeadlessContext(ContextChecks checks, void* display, void* shares_with);

    ContextChecks checks_;
    void* display_;
    void* context_;
    int share_group_;
};

/// For Renderer::share_context(). Called on another thread, it makes a context current there that shares objects with
/// this thread's, until its result is destroyed. Empty unless this thread's context is a HeadlessContext, and the
/// driver agrees.
std::function<std::shared_ptr<void>()> context_for_jobs();

/// While it lives, every new HeadlessContext shares its textures with the window, if the driver allows that and both
/// would be on one GPU. The window's context must be current, and must outlive it and them.
class WindowSharing {
public:
    WindowSharing();
    ~WindowSharing();
    WindowSharing(const WindowSharing&) = delete;
    WindowSharing& operator=(const WindowSharing&) = delete;
};

bool shares_with_window();

/// The name of the GPU that a HeadlessContext draws on. It leaves the calling thread's context alone.
std::string headless_renderer();
bool is_software_renderer(const std::string& name);

/// Whether the current context draws on the CPU.
bool renders_in_software();

}  // namespace floof
