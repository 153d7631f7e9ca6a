#include <pthread.h>

#include <atomic>
#include <thread>

#include "studio/session_fixture.h"
#include "support/child_process.h"
#include "support/eventually.h"

namespace floof {
namespace {

using test::SessionTest;

TEST_F(SessionTest, CancellingOrQuittingEndsAReaderThatHangs) {
    static std::atomic<bool> readers_hang;
    pthread_atfork(nullptr, nullptr, [] {
        if (readers_hang) {
            std::this_thread::sleep_for(std::chrono::minutes(10));
        }
    });
    const std::string obj = folder.write("hangs.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").string();
    {
        Session session(small(model), {});
        readers_hang = true;
        session.workspace.open(obj);
        EXPECT_TRUE(test::eventually([] { return test::child_id() != 0; }));
        session.workspace.cancel_opening();
        EXPECT_TRUE(test::eventually([] { return test::child_id() == 0; }));

        session.workspace.open(obj);
        EXPECT_TRUE(test::eventually([] { return test::child_id() != 0; }));
    }
    readers_hang = false;
    EXPECT_EQ(test::child_id(), 0);
}

}  // namespace
}  // namespace floof
