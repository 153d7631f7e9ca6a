// What the files that the studio's command line names may replace.
#include "core/output_guard.h"
#include "session_fixture.h"
#include "support/errors.h"

namespace floof {
namespace {

namespace fs = std::filesystem;
using test::SessionTest;

TEST_F(SessionTest, AnOutputThatIsStartedAgainLeavesItsFirstTake) {
    for (const std::string& output :
         {"snapshot:" + (folder / "takes/0.png").string(), (folder / "takes/%d.png").string()}) {
        SCOPED_TRACE(output);
        fs::remove_all(folder / "takes");
        StudioOptions options = small(model);
        options.outputs = {output};
        Session session(options, {});
        const std::size_t index = session.outputs.list().size() - 1;
        const auto stop_after_a_frame = [&] {
            const auto& status = session.outputs.list()[index].status;
            ASSERT_TRUE(runs_until(session, [&] { return !status || status->written > 0; }));
            session.outputs.turn(index, false);
            ASSERT_TRUE(runs_until(session, [&] { return !status; }));
        };
        const auto count_files = [&] { return std::distance(fs::directory_iterator(folder / "takes"), {}); };

        stop_after_a_frame();
        const fs::path first = folder.write("takes/0.png", "the first take");
        for (int restart = 0; restart < 2; ++restart) {
            const auto before = count_files();
            session.outputs.turn(index, true);
            stop_after_a_frame();
            EXPECT_GT(count_files(), before);
        }
        EXPECT_TRUE(file_holds(first, "the first take"));
    }
}

TEST_F(SessionTest, AnOutputNeverReplacesTheBackgroundOfOneThatIsRemembered) {
    const std::string room = (folder / "room.png").string();
    save_png({1, 1, {1, 2, 3, 255}}, room);
    StudioOptions options = idle(model);
    {
        Session session(options, {});
        const std::size_t browser = session.outputs.index_of("browser");
        session.outputs.change(browser, parse_sink_spec("browser:0,background=" + room));
        session.outputs.turn(browser, true);
        session.workspace.save_settings();
    }
    options.outputs = {"snapshot:" + room};
    start_output_guard();
    EXPECT_TRUE(test::fails_with([&] { const Session session(options, {}); }, {"room.png", "never replaced"}));
    stop_output_guard();
}

}  // namespace
}  // namespace floof
