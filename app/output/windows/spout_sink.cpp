// Offers the picture as a Spout sender. It stays on the GPU where OpenGL and Direct3D can share it, and the output asks
// for no more than premultiplied alpha. Otherwise it goes through the processor.
#include "output/windows/spout_sink.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>
#include <thread>

#include "core/error.h"
#include "core/log.h"
#include "gl/texture_mailbox.h"
#include "output/frame_style.h"
#include "output/pixels.h"
#include "output/reporting_sink.h"
#include "output/windows/spout_sender.h"
#include "platform/headless_context.h"

namespace floof {
namespace {

constexpr const char* kUsualSenderName = "Floof";

HANDLE share_texture(ID3D11Texture2D& texture) {
    os::ComPtr<IDXGIResource> resource;
    HANDLE handle = nullptr;
    require_direct3d(texture.QueryInterface(IID_PPV_ARGS(&resource)), "share a texture");
    require_direct3d(resource->GetSharedHandle(&handle), "share a texture");
    return handle;
}

/// The way from one of the frame loop's contexts to the sink's thread. Each stage has a context of its own.
struct GpuPath {
    std::unique_ptr<HeadlessContext> context;
    TextureMailbox textures;
};

class SpoutSink final : public ReportingSink {
public:
    SpoutSink(const SinkSpec& spec, SpoutDriver driver)
        : wanted_name_(spec.target.empty() ? kUsualSenderName : spec.target),
          driver_(std::move(driver)),
          style_(spec),
          may_use_gpu_(!style_.opaque() && spec.alpha != Alpha::kStraight) {
        explaining([&] {
            direct3d_.emplace();
            resize({1, 1});  // So that it fails now, if it is going to.
        });
    }

    ~SpoutSink() override {
        if (sender_) {
            // OBS does not notice a new texture of the same size, so it must see this sender go before another comes.
            sender_.reset();
            std::this_thread::sleep_for(std::chrono::milliseconds(150));
        }
        while (!paths_.empty()) {
            drop_oldest_path();
        }
    }

    std::string description() const override { return "spout:" + wanted_name_; }
    bool wants_pixels() const override { return !is_on_gpu_; }

    void take_texture(unsigned picture) override {
        if (!std::exchange(has_looked_for_interop_, true) && may_use_gpu_) {
            interop_ = driver_.find_interop();
            is_on_gpu_ = interop_ && add_path();
        }
        if (is_on_gpu_ && !newest_path_->context->shares_with_current() && !add_path()) {
            is_on_gpu_ = false;
        }
        if (is_on_gpu_) {
            newest_path_->textures.put(picture);
        }
    }

    void write(const OutputFrame& frame) override {
        explaining([&] {
            if (is_on_gpu_) {
                send_on_gpu();
            }
            if (!is_on_gpu_ && frame.is_read_back) {
                send_through_cpu(*style_.apply_as_bgra(*frame.image));
            }
            require_direct3d(direct3d_->device->GetDeviceRemovedReason(), "go on, as its driver was reset");
        });
    }

private:
    template <typename Action>
    void explaining(const Action& action) const {
        try {
            action();
        } catch (const Error& error) {
            fail("{}: Spout does not work here: {}; use the browser source instead", description(), error.what());
        }
    }

    /// On the frame loop's thread. Receivers may keep the texture for a while, so all else is left to the sink's own.
    bool add_path() {
        try {
            if (auto context = HeadlessContext::sharing_with_current()) {
                const std::lock_guard lock(paths_mutex_);
                newest_path_ = paths_.emplace_back(std::make_unique<GpuPath>()).get();
                newest_path_->context = std::move(context);
                return true;
            }
        } catch (const Error& error) {
            leave_gpu_path(error);
        }
        return false;
    }

    /// Its own context must be current for its OpenGL objects to go.
    void drop_oldest_path() {
        std::unique_lock lock(paths_mutex_);
        const std::unique_ptr<GpuPath> path = std::move(paths_.front());
        paths_.pop_front();
        lock.unlock();
        try {
            path->context->make_current();
        } catch (const Error& error) {
            log_warning(error.what());
        }
        target_.reset();
        current_path_ = nullptr;
    }

    /// Makes the newest path's context current on the sink's thread.
    GpuPath& take_newest_path() {
        std::unique_lock lock(paths_mutex_);
        GpuPath& newest = *paths_.back();
        std::size_t older = paths_.size() - 1;
        lock.unlock();
        for (; older > 0; --older) {
            drop_oldest_path();
        }
        if (std::exchange(current_path_, &newest) != &newest) {
            newest.context->make_current();
        }
        return newest;
    }

    void leave_gpu_path(const Error& cause) {
        log_info(fmt::format("{}: {}, so the pictures go through the processor", description(), cause.what()));
        is_on_gpu_ = false;
    }

    void send_on_gpu() {
        try {
            take_newest_path().textures.take([&](const gl::Texture& picture) {
                resize(picture.size());
                if (!target_) {
                    target_.emplace(*interop_, *direct3d_->device.Get(), *texture_.Get());
                }
                send(/*is_by_cpu=*/false, [&] { target_->draw_premultiplied(picture); });
            });
        } catch (const Error& error) {
            target_.reset();
            leave_gpu_path(error);
        }
    }

    void send_through_cpu(const Image& bgra) {
        resize(size_of(bgra));
        send(/*is_by_cpu=*/true, [&] {
            direct3d_->context->UpdateSubresource(texture_.Get(), 0, nullptr, bgra.rgba.data(), 4 * bgra.width, 0);
        });
    }

    void send(bool is_by_cpu, const std::function<void()>& fill) {
        const bool is_news = !is_reported_ || picture_.is_filled_by_cpu != is_by_cpu;
        picture_.is_filled_by_cpu = is_by_cpu;
        if (!sender_) {
            sender_.emplace(wanted_name_, picture_);
        }
        sender_->send([&] {
            fill();
            direct3d_->context->Flush();
        });
        sender_->describe(picture_);
        if (is_news) {
            is_reported_ = true;
            report({fmt::format("Offered as \"{}\", at {} × {}{}. In OBS's Spout2 Capture, set Composite mode to {}.",
                                sender_->name(), picture_.size.x, picture_.size.y,
                                is_by_cpu ? ", through the processor" : "",
                                may_use_gpu_ ? "Premultiplied Alpha" : "Default")});
        }
    }

    void resize(glm::ivec2 size) {
        if (size == picture_.size) {
            return;
        }
        target_.reset();
        const D3D11_TEXTURE2D_DESC description{.Width = static_cast<UINT>(size.x),
                                               .Height = static_cast<UINT>(size.y),
                                               .MipLevels = 1,
                                               .ArraySize = 1,
                                               .Format = DXGI_FORMAT_B8G8R8A8_UNORM,
                                               .SampleDesc = {.Count = 1},
                                               .BindFlags = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE,
                                               .MiscFlags = D3D11_RESOURCE_MISC_SHARED};
        os::ComPtr<ID3D11Texture2D> texture;
        require_direct3d(direct3d_->device->CreateTexture2D(&description, nullptr, &texture), "make a texture");
        picture_.handle = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(driver_.share(*texture.Get())));
        picture_.size = size;
        texture_ = texture;
        is_reported_ = false;
    }

    const std::string wanted_name_;
    const SpoutDriver driver_;
    FrameStyle style_;
    const bool may_use_gpu_;
    std::optional<Direct3d> direct3d_;
    os::ComPtr<ID3D11Texture2D> texture_;
    spout::SharedPicture picture_;
    bool is_reported_ = false;

    // The frame loop's thread sets these before `is_on_gpu_`.
    bool has_looked_for_interop_ = false;
    std::optional<InteropFunctions> interop_;
    GpuPath* newest_path_ = nullptr;
    std::atomic<bool> is_on_gpu_ = false;

    std::mutex paths_mutex_;
    std::deque<std::unique_ptr<GpuPath>> paths_;  ///< The frame loop's thread adds them, and the sink's drops them.

    GpuPath* current_path_ = nullptr;
    std::optional<InteropTarget> target_;
    std::optional<spout::Sender> sender_;
};

/// Receivers read names in their own code page, and Windows keeps the backslash for itself.
std::string check_sender_name(const std::string& name) {
    const bool is_plain =
        std::ranges::all_of(name, [](char letter) { return letter >= ' ' && letter <= '~' && letter != '\\'; });
    return is_plain && name.size() <= 200
               ? ""
               : "a Spout name takes up to 200 plain English letters, digits and signs, and no backslash";
}

}  // namespace

std::unique_ptr<FrameSink> open_spout(const SinkSpec& spec, SpoutDriver driver) {
    return std::make_unique<SpoutSink>(spec, std::move(driver));
}

constexpr SinkType kSpoutSink = {
    .scheme = "spout",
    .usage = "spout[:NAME]",
    .target = SinkTarget::kName,
    .check_target = check_sender_name,
    .watched = true,
    .bleeds = true,
    .usual_alpha = [] { return Alpha::kPremultiplied; },
    .open = [](const SinkSpec& spec,
               const SinkContext&) { return open_spout(spec, {share_texture, find_interop_functions}); },
    .listing = {.key = "spout",
                .position = 2,
                .title = "Spout",
                .purpose = "For OBS with the Spout2 plugin.",
                .target_label = "Name",
                .target_help = "The name that other programs list it under.",
                .when_target_is_empty = kUsualSenderName},
};

}  // namespace floof
