#include <gtest/gtest.h>

#include "os/windows/win32.h"
#include "output/frame_sink.h"
#include "support/eventually.h"

namespace floof::test {
namespace {

HWND output_window() {
    return FindWindowW(L"FloofOutput", L"Floof Output");
}

bool shows_at(FrameSink& sink, int width, int height) {
    return eventually([&] {
        sink.write({std::make_shared<Image>(Image::blank(width, height))});
        RECT inside{};
        GetClientRect(output_window(), &inside);
        return inside.right == width && inside.bottom == height && IsWindowVisible(output_window()) != FALSE;
    });
}

TEST(CaptureWindow, IsAProgramOfItsOwnThatFollowsThePictureAndEndsWhenClosed) {
    const auto sink = open_sink("window");
    ASSERT_TRUE(shows_at(*sink, 200, 100));
    DWORD process = 0;
    GetWindowThreadProcessId(output_window(), &process);
    EXPECT_NE(process, GetCurrentProcessId());
    ASSERT_TRUE(shows_at(*sink, 160, 240));
    PostMessageW(output_window(), WM_CLOSE, 0, 0);
    EXPECT_TRUE(eventually([&] {
        sink->write({std::make_shared<Image>(Image::blank(160, 240))});
        return sink->done();
    }));

    ASSERT_TRUE(shows_at(*open_sink("window"), 200, 100));
    EXPECT_TRUE(eventually([] { return output_window() == nullptr; })) << "it goes with its sink";
}

}  // namespace
}  // namespace floof::test
