#include <gtest/gtest.h>
#include <linux/videodev2.h>

#include <algorithm>
#include <map>

#include "output/linux/video_device.h"
#include "output/loopback_state.h"
#include "support/errors.h"
#include "support/folders.h"

namespace floof {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// How a driver behaves, and what it was given.
struct Driver {
    std::uint32_t abilities = V4L2_CAP_VIDEO_OUTPUT | V4L2_CAP_READWRITE | V4L2_CAP_STREAMING;
    bool knows_alpha = true;
    bool streams_without_buffers = true;
    bool unplugged = false;
    bool is_loopback = true;
    bool can_be_reset = true;
    std::optional<v4l2_pix_format> held_format;

    v4l2_pix_format format{};
    v4l2_fract period{};
    bool streaming = false;
    int changes = 0;
    std::vector<Bytes> pictures;
};

class MockDevice final : public VideoDevice {
public:
    explicit MockDevice(Driver& driver) : driver_(driver) {}

    int control(unsigned long request, void* argument) override {
        if (request == VIDIOC_QUERYCAP) {
            // The first word is for the whole of the hardware, and the second for this node.
            *static_cast<v4l2_capability*>(argument) = {
                .capabilities = V4L2_CAP_DEVICE_CAPS | V4L2_CAP_VIDEO_OUTPUT | V4L2_CAP_READWRITE,
                .device_caps = driver_.abilities};
            std::ranges::copy(std::string_view(driver_.is_loopback ? "v4l2 loopback" : "uvcvideo"),
                              static_cast<v4l2_capability*>(argument)->driver);
            return 0;
        }
        ++driver_.changes;
        EXPECT_EQ(*static_cast<std::uint32_t*>(argument), V4L2_BUF_TYPE_VIDEO_OUTPUT) << "all others start with it";
        if (request == VIDIOC_G_FMT) {
            static_cast<v4l2_format*>(argument)->fmt.pix = {2, 2, V4L2_PIX_FMT_YUYV,   V4L2_FIELD_NONE,
                                                            4, 8, V4L2_COLORSPACE_SRGB};
        } else if (request == VIDIOC_S_FMT) {
            set_format(static_cast<v4l2_format*>(argument)->fmt.pix);
        } else if (request == VIDIOC_S_PARM) {
            const v4l2_outputparm& output = static_cast<v4l2_streamparm*>(argument)->parm.output;
            EXPECT_EQ(std::ranges::count(output.reserved, 0U), std::ssize(output.reserved));
            driver_.period = output.timeperframe;
        } else if (request == VIDIOC_STREAMON && !driver_.streams_without_buffers) {
            return refuse(EINVAL);
        } else {
            EXPECT_EQ(request, driver_.streaming ? VIDIOC_STREAMOFF : VIDIOC_STREAMON);
            driver_.streaming = !driver_.streaming;
            if (request == VIDIOC_STREAMOFF && driver_.can_be_reset) {
                driver_.abilities |= V4L2_CAP_VIDEO_OUTPUT;
            }
        }
        return 0;
    }

    ssize_t write(std::span<const std::uint8_t> picture) override {
        EXPECT_EQ(picture.size(), driver_.format.bytesperline * driver_.format.height);
        driver_.pictures.emplace_back(picture.begin(), picture.end());
        return driver_.unplugged ? refuse(ENODEV) : std::ssize(picture);
    }

private:
    static int refuse(int error) {
        errno = error;
        return -1;
    }

    void set_format(v4l2_pix_format& pixels) {
        EXPECT_FALSE(driver_.streaming);
        EXPECT_EQ(pixels.field, V4L2_FIELD_NONE);
        EXPECT_EQ(pixels.colorspace, V4L2_COLORSPACE_SRGB);
        EXPECT_EQ(pixels.bytesperline, pixels.width * (pixels.pixelformat == V4L2_PIX_FMT_YUYV ? 2 : 4));
        EXPECT_EQ(pixels.sizeimage, pixels.bytesperline * pixels.height);
        EXPECT_EQ(pixels.priv | pixels.flags | pixels.ycbcr_enc | pixels.quantization | pixels.xfer_func, 0U);
        // As v4l2loopback 0.12 does, it swaps an unknown format for another without failing, and rounds up the size.
        if (pixels.pixelformat == V4L2_PIX_FMT_ABGR32 && !driver_.knows_alpha) {
            pixels.pixelformat = V4L2_PIX_FMT_BGR32;
        }
        pixels.sizeimage = 4096;
        driver_.format = pixels = driver_.held_format.value_or(pixels);
    }

    Driver& driver_;
};

class VirtualCamera : public testing::Test {
protected:
    std::unique_ptr<FrameSink> open(const std::string& options = "") {
        return open_virtual_camera(parse_sink_spec("v4l2:/dev/video9" + options), {.frame_rate = 25}, {},
                                   [&](const std::string&) { return std::make_unique<MockDevice>(driver); });
    }

    static OutputFrame frame(const Image& image) { return {std::make_shared<Image>(image)}; }

    Driver driver;
    const OutputFrame fur = frame({2, 1, {200, 100, 50, 255, 200, 100, 50, 128}});
};

TEST_F(VirtualCamera, SendsYuyvOverTheBackgroundInBt601) {
    auto sink = open(",background=blue");
    sink->write(frame({7, 1, {255, 0,   0, 255, 255, 0, 0, 255, 255, 255, 255, 255, 0, 0,
                              0,   255, 0, 0,   0,   0, 0, 0,   0,   0,   9,   9,   9, 255}}));
    EXPECT_EQ(driver.format.pixelformat, V4L2_PIX_FMT_YUYV);
    EXPECT_EQ(driver.format.width, 6U) << "pixels come in pairs";
    EXPECT_EQ(driver.period.denominator, 25 * driver.period.numerator);
    EXPECT_EQ(driver.pictures.at(0), (Bytes{81, 90, 81, 240, 235, 128, 16, 128, 41, 240, 41, 110}));
    EXPECT_TRUE(driver.streaming);
    sink.reset();
    EXPECT_FALSE(driver.streaming);
}

TEST_F(VirtualCamera, SendsAlphaAsBytesBgra) {
    driver.streams_without_buffers = false;
    open(",alpha=straight")->write(fur);
    open(",alpha=premultiplied")->write(fur);
    EXPECT_EQ(driver.format.pixelformat, V4L2_PIX_FMT_ABGR32);
    EXPECT_EQ(driver.pictures.at(0), (Bytes{50, 100, 200, 255, 50, 100, 200, 128}));
    EXPECT_EQ(driver.pictures.at(1), (Bytes{50, 100, 200, 255, 25, 50, 100, 128}));
}

TEST_F(VirtualCamera, KeepsToTheSizeAndRowLengthThatTheDriverHolds) {
    driver.held_format = {.width = 8, .height = 4, .pixelformat = V4L2_PIX_FMT_YUYV, .bytesperline = 32};
    const auto sink = open();
    sink->write(frame({1, 1, {255, 255, 255, 255}}));
    sink->write(frame(Image::blank(30, 20)));
    EXPECT_EQ(driver.pictures.at(0).at(3 * 32 + 2 * 4), 235);
    EXPECT_EQ(driver.pictures.size(), 2U);
}

TEST_F(VirtualCamera, SaysWhyItCannotWork) {
    driver.knows_alpha = false;
    EXPECT_TRUE(test::fails_with([&] { open(",alpha=straight")->write(fur); }, {"/dev/video9", "0.13", "background"}));
    driver.unplugged = true;
    EXPECT_TRUE(test::fails_with([&] { open()->write(fur); }, {"/dev/video9", "no such device"}));
    driver.abilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_READWRITE;
    EXPECT_TRUE(test::fails_with([&] { open(); }, {"/dev/video9", "real camera"}));

    const test::ScratchFolder folder;
    const std::string file = folder.write("notes", "kept");
    EXPECT_TRUE(test::fails_with([&] { open_sink("v4l2:" + file); }, {file, "not a video device"}));
    EXPECT_TRUE(test::fails_with([&] { open_sink("v4l2:" + file + "2"); }, {"no such file", "v4l2loopback"}));
}

class LoopbackDevices : public testing::Test {
protected:
    static constexpr std::uint32_t kFed = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_READWRITE;
    static constexpr std::uint32_t kStuck = V4L2_CAP_READWRITE;

    Driver& add(const std::string& name, const std::string& label) {
        root.write("sys/module/v4l2loopback/version", "0.12.7\n");
        root.write("sys/class/video4linux/" + name + "/max_openers", "10");
        root.write("sys/class/video4linux/" + name + "/name", label + "\n");
        root.write("dev/" + name, "");
        return drivers["/dev/" + name];
    }

    std::string chosen(const std::string& spec = "v4l2") {
        const auto open = [&](const std::string& path) { return std::make_unique<MockDevice>(drivers.at(path)); };
        return open_virtual_camera(parse_sink_spec(spec), {}, describe_v4l2_loopback(root.path()), open)->description();
    }

    test::ScratchFolder root;
    std::map<std::string, Driver> drivers;
};

TEST_F(LoopbackDevices, OursComesFirstAndThatOfObsLast) {
    Driver& obs = add("video2", "OBS Virtual Camera");
    Driver& other = add("video3", "Dummy video device (0x0001)");
    Driver& ours = add("video10", "Floof");
    EXPECT_EQ(chosen(), "v4l2:/dev/video10");
    EXPECT_EQ(chosen("v4l2:2"), "v4l2:/dev/video2");
    ours.abilities = kFed;
    EXPECT_EQ(chosen(), "v4l2:/dev/video3");
    EXPECT_TRUE(test::fails_with([&] { chosen("v4l2:10"); }, {"/dev/video10", "another program feeds it"}));
    other.abilities = kFed;
    EXPECT_EQ(chosen(), "v4l2:/dev/video2");
    obs.abilities = kFed;
    EXPECT_TRUE(test::fails_with([&] { chosen(); }, {"/dev/video10", "/dev/video3", "/dev/video2"}));
    EXPECT_EQ(obs.changes + other.changes + ours.changes, 0) << "a device that is being fed is left alone";
}

TEST_F(LoopbackDevices, TwoAreAdvisedWhereThereIsOne) {
    add("video2", "OBS Virtual Camera").abilities = kFed;
    EXPECT_TRUE(test::fails_with([&] { chosen(); }, {"devices=2", "OBS Virtual Camera,Floof"}));
    add("video3", "Floof");
    EXPECT_EQ(describe_v4l2_loopback(root.path()).fix, "");
}

TEST_F(LoopbackDevices, AStuckOneIsReset) {
    Driver& ours = add("video2", "Floof");
    ours.abilities = kStuck;
    EXPECT_EQ(chosen(), "v4l2:/dev/video2");
    EXPECT_FALSE(ours.streaming);

    ours = {.abilities = kStuck, .can_be_reset = false};
    EXPECT_TRUE(test::fails_with([&] { chosen(); }, {"stuck", "modprobe -r"}));
    ours = {.abilities = kStuck, .is_loopback = false};  // As a webcam's node for metadata is.
    EXPECT_TRUE(test::fails_with([&] { chosen("v4l2:2"); }, {"real camera"}));
    EXPECT_EQ(ours.changes, 0);
}

TEST(LoopbackState, TellsEachStepOfSettingItUp) {
    const test::ScratchFolder root;
    EXPECT_NE(describe_v4l2_loopback(root.path()).fix.find("apt install"), std::string::npos);
    root.write("sys/module/v4l2loopback/version", "0.13.2\n");
    root.write("sys/class/video4linux/video0/name", "Webcam");
    EXPECT_NE(describe_v4l2_loopback(root.path()).summary.find("no device"), std::string::npos);
    root.write("sys/class/video4linux/video10/max_openers", "10");
    root.write("sys/class/video4linux/video9/max_openers", "10");
    EXPECT_FALSE(describe_v4l2_loopback(root.path()).usable);
    root.write("dev/video9", "");
    const LoopbackState state = describe_v4l2_loopback(root.path());
    EXPECT_TRUE(state.usable);
    EXPECT_EQ(state.summary, "v4l2loopback 0.13.2 is loaded, and can pass alpha (/dev/video9, /dev/video10)");
}

}  // namespace
}  // namespace floof
