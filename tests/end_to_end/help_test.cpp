#include "core/files.h"
#include "os/environment.h"
#include "studio_fixture.h"

namespace floof::test {
namespace {

class Help : public Studio {
protected:
    /// Starts the studio on a desktop whose xdg-open runs these shell commands.
    void start_with_opener(const std::string& commands) {
        const std::filesystem::path opener = ui.home().write("bin/xdg-open", "#!/bin/sh\n" + commands + "\n");
        std::filesystem::permissions(opener, std::filesystem::perms::owner_all);
        start({"ball"}, {"PATH=" + opener.parent_path().string() + ":" + os::environment("PATH")});
    }

    void choose(const std::string& entry) {
        ui.click("menu.Help");
        ui.click("menu." + entry);
    }

    /// Waits for the opener to write to the file `opened`, and gives the page that it names.
    std::string opened_page() {
        const std::filesystem::path record = ui.home() / "opened";
        EXPECT_TRUE(eventually([&] { return std::filesystem::exists(record); }));
        const std::string page = read_file(record, 4096);
        std::filesystem::remove(record);
        return read_file(page, 1 << 20);
    }
};

TEST_F(Help, WritesAReportAndShowsIt) {
    start_with_opener(R"(printf %s "$1" >new; mv new opened)");
    choose("Write a report");
    EXPECT_NE(opened_page().find("It matches the expected picture"), std::string::npos);
}

TEST_F(Help, OpensTheManualAndATabsPageWithoutWaitingForTheBrowser) {
    // Like a browser, it stays. It goes when the test's folder does.
    start_with_opener(R"(printf %s "$1" >new; mv new opened; while [ -e "$0" ]; do sleep 0.2; done)");
    choose("Manual");
    EXPECT_NE(opened_page().find("<h1 id=\"the-floof-manual\">"), std::string::npos);

    ui.click("tab.Groom");
    choose("Help with this tab");
    EXPECT_NE(opened_page().find("<h1 id=\"grooming\">"), std::string::npos);
}

TEST_F(Help, SaysWhereTheManualIsWhenThereIsNoBrowser) {
    start_with_opener("exit 3");
    choose("Manual");
    ASSERT_TRUE(eventually([&] { return ui.studio().err().find("manual/index.html") != std::string::npos; }));
    EXPECT_NE(ui.studio().err().find("No web browser"), std::string::npos);
}

}  // namespace
}  // namespace floof::test
