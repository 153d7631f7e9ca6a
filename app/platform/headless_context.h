#pragma once

namespace floof {

enum class ContextChecks {
    kNormal,
    kDebug,  ///< Each GL error is reported from within the call that made it.
};

/// An OpenGL 4.5 core context that needs no window or display, prepared by gl::start. It is current on the thread
/// that makes it until that thread destroys it. Any thread may have its own. Throws Error if there is no driver.
class HeadlessContext {
public:
    explicit HeadlessContext(ContextChecks checks = ContextChecks::kNormal);
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    void release();

    void* display_ = nullptr;
    void* context_ = nullptr;
};

/// Whether the current context draws on the CPU.
bool renders_in_software();

}  // namespace floof
