#include <future>

#include "core/worker.h"
#include "output/windows/spout_receiver.h"
#include "output/windows/spout_sender.h"
#include "output/windows/spout_sink.h"
#include "platform/headless_context.h"
#include "support/errors.h"
#include "support/gl_test.h"

namespace floof::test {
namespace {

using Names = std::vector<std::string>;
using Numbers = std::vector<std::uint32_t>;
using Bytes = std::vector<std::uint8_t>;

constexpr std::uint32_t kByCpu = 0x80000000;
constexpr std::uint32_t kByOpenGl = 0x40000000;

TEST(SpoutSender, IsListedWithItsRecordUntilItGoes) {
    const spout::Sender other("Zebra", {1, {1, 1}});
    {
        spout::Sender sender("Floof", {0x4242, {640, 360}});
        EXPECT_EQ(spout_senders(), (Names{"Floof", "Zebra"}));
        EXPECT_EQ(spout_record("Floof"), (Numbers{0x4242, 640, 360, 87, 0, kByOpenGl}));
        EXPECT_NE(spout_memory("Floof", 280).find(".exe", 20), std::string::npos);
        EXPECT_STREQ(spout_memory("ActiveSenderName", 256).c_str(), "Floof");
        sender.describe({0x4343, {32, 16}, true});
        EXPECT_EQ(spout_record("Floof"), (Numbers{0x4343, 32, 16, 87, 0, kByCpu}));
    }
    EXPECT_EQ(spout_senders(), Names{"Zebra"});
    EXPECT_EQ(spout_record("Floof"), Numbers());
    EXPECT_STREQ(spout_memory("ActiveSenderName", 256).c_str(), "Zebra");
}

TEST(SpoutSender, NumbersATakenNameAndTakesOverACrashedOne) {
    const spout::SharedMemory list("SpoutSenderNames", std::size_t{64} * 256);
    list.edit([](std::span<char> names) { std::memcpy(names.data(), "Floof", 6); });
    const spout::Sender first("Floof", {1, {1, 1}});
    const spout::Sender second("Floof", {2, {1, 1}});
    EXPECT_EQ(spout_senders(), (Names{"Floof", "Floof_1"}));
    EXPECT_EQ(spout_record("Floof_1").at(0), 2U);
}

TEST(SpoutSender, SaysThatTheListIsFull) {
    std::vector<std::unique_ptr<spout::Sender>> senders(64);
    std::ranges::generate(senders,
                          [] { return std::make_unique<spout::Sender>("One", spout::SharedPicture{1, {1, 1}}); });
    EXPECT_TRUE(fails_with([] { spout::Sender("More", {1, {1, 1}}); }, {"full", "64"}));
    EXPECT_EQ(spout_senders().size(), 64U);
}

TEST(SpoutSender, LeavesTheTextureToAReceiverThatHasIt) {
    const spout::Sender sender("Floof", {1, {1, 1}});
    int written = 0;
    const auto send = [&] { std::async(std::launch::async, [&] { sender.send([&] { ++written; }); }).get(); };
    const os::Handle access = os::own(OpenMutexA(SYNCHRONIZE, FALSE, "Floof_SpoutAccessMutex"));
    ASSERT_EQ(WaitForSingleObject(os::native(access), 0), WAIT_OBJECT_0);
    send();
    EXPECT_EQ(written, 0);
    EXPECT_EQ(spout_frame_count("Floof"), 0);
    ReleaseMutex(os::native(access));
    send();
    send();
    EXPECT_EQ(written, 2);
    EXPECT_EQ(spout_frame_count("Floof"), 2);
}

/// Stands in for a driver's WGL_NV_DX_interop2: unlocking copies the OpenGL texture into the Direct3D one.
struct FakeInterop {
    struct Link {
        ID3D11Texture2D* texture;
        GLuint name;
        D3D11_TEXTURE2D_DESC description;
    };

    static inline bool refuses = false;
    static inline int open_objects = 0;

    static HANDLE WINAPI open_device(void* device) {
        open_objects += refuses ? 0 : 1;
        return refuses ? nullptr : device;
    }
    static BOOL WINAPI close_device(HANDLE /*device*/) { return --open_objects >= 0; }
    static HANDLE WINAPI register_object(HANDLE /*device*/, void* object, GLuint name, GLenum /*type*/,
                                         GLenum /*access*/) {
        auto* link = new Link{static_cast<ID3D11Texture2D*>(object), name};
        link->texture->GetDesc(&link->description);
        glTextureStorage2D(name, 1, GL_RGBA8, link->description.Width, link->description.Height);
        ++open_objects;
        return link;
    }
    static BOOL WINAPI unregister_object(HANDLE /*device*/, HANDLE link) {
        EXPECT_TRUE(glIsTexture(static_cast<Link*>(link)->name)) << "it needs its context, and the texture";
        delete static_cast<Link*>(link);
        return --open_objects >= 0;
    }
    static BOOL WINAPI lock(HANDLE /*device*/, GLint /*count*/, HANDLE* /*links*/) { return TRUE; }
    static BOOL WINAPI unlock(HANDLE device, GLint /*count*/, HANDLE* links) {
        const Link& link = *static_cast<Link*>(*links);
        Bytes bgra(std::size_t{4} * link.description.Width * link.description.Height);
        glGetTextureImage(link.name, 0, GL_BGRA, GL_UNSIGNED_BYTE, bgra.size(), bgra.data());
        os::ComPtr<ID3D11DeviceContext> context;
        static_cast<ID3D11Device*>(device)->GetImmediateContext(&context);
        context->UpdateSubresource(link.texture, 0, nullptr, bgra.data(), 4 * link.description.Width, 0);
        EXPECT_EQ(gl::take_errors(), Names());
        return TRUE;
    }
};

/// A real Direct3D device, whose textures get made-up handles, since Wine shares none.
class SpoutOutput : public GlTest {
protected:
    void open(std::string_view spec, bool has_interop) {
        const InteropFunctions fake{
            FakeInterop::open_device,       FakeInterop::close_device, FakeInterop::register_object,
            FakeInterop::unregister_object, FakeInterop::lock,         FakeInterop::unlock};
        const auto share = [this](ID3D11Texture2D& texture) {
            textures_.emplace_back(&texture);
            return ULongToHandle(textures_.size());
        };
        sink = open_spout(parse_sink_spec(spec),
                          {share, [=] { return has_interop ? std::optional(fake) : std::nullopt; }});
    }

    /// As the frame loop does, with the sink on a thread of its own.
    void send(const Image& frame) {
        const bool is_read_back = sink->wants_pixels();
        const gl::Texture texture("picture", GL_RGBA8, frame);
        sink->take_texture(texture.id());
        on_sinks_thread([&] {
            sink->write(
                {.image = is_read_back ? std::make_shared<Image>(frame) : nullptr, .is_read_back = is_read_back});
        });
    }

    void TearDown() override {
        on_sinks_thread([&] { sink.reset(); });
        EXPECT_EQ(FakeInterop::open_objects, 0);
        EXPECT_EQ(spout_senders(), Names());
        FakeInterop::refuses = false;
        GlTest::TearDown();
    }

    /// The first pixel of each row of the texture that the record names.
    Bytes received() const {
        ID3D11Texture2D* texture = textures_.at(spout_record("Floof").at(0) - 1).Get();
        D3D11_TEXTURE2D_DESC description{};
        texture->GetDesc(&description);
        EXPECT_EQ(description.MiscFlags, D3D11_RESOURCE_MISC_SHARED);
        description.Usage = D3D11_USAGE_STAGING;
        description.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
        description.BindFlags = description.MiscFlags = 0;
        os::ComPtr<ID3D11Device> device;
        os::ComPtr<ID3D11DeviceContext> context;
        os::ComPtr<ID3D11Texture2D> copy;
        texture->GetDevice(&device);
        device->GetImmediateContext(&context);
        require_direct3d(device->CreateTexture2D(&description, nullptr, &copy), "copy");
        context->CopyResource(copy.Get(), texture);
        D3D11_MAPPED_SUBRESOURCE mapped{};
        require_direct3d(context->Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped), "map");
        Bytes bytes;
        for (UINT row = 0; row < description.Height; ++row) {
            std::copy_n(static_cast<const std::uint8_t*>(mapped.pData) + row * mapped.RowPitch, 4,
                        std::back_inserter(bytes));
        }
        context->Unmap(copy.Get(), 0);
        return bytes;
    }

    /// Orange above half-clear blue.
    const Image picture{1, 2, {255, 100, 0, 255, 0, 50, 200, 128}};
    const Bytes premultiplied{0, 100, 255, 255, 100, 25, 0, 128};
    std::unique_ptr<FrameSink> sink;

private:
    void on_sinks_thread(const std::function<void()>& action) { worker_.post(action).get(); }

    Worker worker_;
    std::vector<os::ComPtr<ID3D11Texture2D>> textures_;
};

TEST_F(SpoutOutput, GoesThroughTheProcessorWithoutInterop) {
    open("spout", false);
    EXPECT_EQ(spout_senders(), Names()) << "until there is a picture";
    send(picture);
    EXPECT_EQ(received(), premultiplied);
    EXPECT_EQ(spout_record("Floof"), (Numbers{2, 1, 2, 87, 0, kByCpu}));
    EXPECT_NE(sink->state().words.find("through the processor"), std::string::npos);
    send(Image{2, 1, Bytes(8, 255)});
    EXPECT_EQ(spout_record("Floof"), (Numbers{3, 2, 1, 87, 0, kByCpu}));
    EXPECT_EQ(received(), Bytes(4, 255));
}

TEST_F(SpoutOutput, StaysOnTheGpuWithInteropAndGivesTheSamePixels) {
    open("spout", true);
    send(Image::blank(3, 3));
    EXPECT_FALSE(sink->wants_pixels());
    send(picture);
    EXPECT_EQ(received(), premultiplied);
    EXPECT_EQ(spout_record("Floof"), (Numbers{3, 1, 2, 87, 0, kByOpenGl}));
    EXPECT_EQ(spout_frame_count("Floof"), 2);
}

TEST_F(SpoutOutput, StaysOnTheGpuWhenAnotherStagesContextTakesOver) {
    open("spout", true);
    send(Image::blank(1, 2));
    std::async(std::launch::async, [&] {
        for (const bool is_blank : {false, true, false}) {
            const HeadlessContext stage(ContextChecks::kDebug);
            send(is_blank ? Image::blank(1, 2) : picture);
            EXPECT_EQ(received(), is_blank ? Bytes(8, 0) : premultiplied);
            EXPECT_EQ(gl::take_errors(), Names());
        }
    }).get();
    EXPECT_EQ(spout_record("Floof"), (Numbers{2, 1, 2, 87, 0, kByOpenGl}));
}

TEST_F(SpoutOutput, FallsBackWhenTheDriverRefusesTheDevice) {
    FakeInterop::refuses = true;
    open("spout", true);
    send(picture);
    EXPECT_TRUE(sink->wants_pixels());
    EXPECT_EQ(received(), premultiplied);
}

TEST_F(SpoutOutput, StraightAlphaGoesThroughTheProcessor) {
    open("spout,alpha=straight", true);
    send(picture);
    EXPECT_EQ(received(), (Bytes{0, 100, 255, 255, 200, 50, 0, 128}));
}

TEST(SpoutSink, OffersTheBrowserSourceWhereNothingCanBeShared) {
    const auto refuse = [](ID3D11Texture2D& /*texture*/) -> HANDLE { fail("no handle"); };
    EXPECT_TRUE(fails_with([&] { open_spout(parse_sink_spec("spout:Fox"), {refuse}); },
                           {"spout:Fox", "no handle", "browser source"}));
    EXPECT_TRUE(fails_with([] { parse_sink_spec("spout:Füchsin"); }, {"English letters"}));
}

}  // namespace
}  // namespace floof::test
