#include "runtime/remote.h"

#include <unistd.h>

#include <cstdlib>
#include <future>

#include "core/text.h"
#include "gl/api.h"
#include "runtime/control_socket.h"
#include "runtime/live_stage.h"
#include "runtime/scene_options.h"
#include "support/errors.h"
#include "support/eventually.h"
#include "support/folders.h"
#include "support/glb_builder.h"
#include "support/scoped_variable.h"
#include "support/three_cards.h"

namespace floof::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

class OwnRuntimeFolder {
public:
    /// Longer than a socket's path may be.
    OwnRuntimeFolder() { test::set_variable("XDG_RUNTIME_DIR", scratch_ / std::string(120, 'x')); }

private:
    ScratchFolder scratch_;
};

std::string echo(const Words& words, const IsAwaited& /*is_awaited*/) {
    if (words[0] == "misuse") {
        fail<UsageError>("wrong words");
    }
    return join(words, "|");
}

TEST(ControlSocket, CarriesWordsAndErrorsToTheChosenProcess) {
    const OwnRuntimeFolder own;
    EXPECT_TRUE(listening_processes().empty());
    const ControlServer first(11, echo);
    {
        const ControlServer second(
            12, [](const Words& /*words*/, const IsAwaited& /*is_awaited*/) -> std::string { fail("not now"); });
        EXPECT_EQ(listening_processes(), std::vector({11, 12}));
        EXPECT_TRUE(fails_with([] { send_command(12, {"a"}); }, {"not now"}));
    }
    EXPECT_EQ(send_command(11, {"two words", "", "ü\n"}), "two words||ü\n");
    EXPECT_THROW(send_command(11, {"misuse"}), UsageError);
    EXPECT_TRUE(fails_with([] { send_command(12, {"a"}); }, {"no Floof", "12"}));
    EXPECT_TRUE(fails_with([] { send_command(11, {std::string(100000, 'a')}); }, {"did not answer"}));
    EXPECT_EQ(send_command(11, {"still here"}), "still here");
}

TEST(ControlSocket, ABusyProcessStillRespondsAndRunsQuickCommands) {
    const OwnRuntimeFolder own;
    std::promise<void> begun;
    std::promise<void> may_end;
    const auto run = [&](const Words& words, const IsAwaited& is_awaited) {
        if (words[0] == "recalibrate") {
            begun.set_value();
            may_end.get_future().wait();
        }
        return is_awaited() ? "awaited" : "given up";
    };
    const ControlServer server(11, run, is_quick_command, 1);
    std::future<std::string> reply = std::async(std::launch::async, send_command, 11, Words{"recalibrate"});
    begun.get_future().wait();
    EXPECT_TRUE(eventually([] { return responding_processes({11, 12}) == std::vector{11}; }));
    EXPECT_NO_THROW(send_command(11, {"status"}));
    EXPECT_TRUE(fails_with([] { send_command(11, {"cancel"}); }, {"too many commands"}));
    may_end.set_value();
    EXPECT_EQ(reply.get(), "awaited");
    EXPECT_NO_THROW(send_command(11, {"cancel"}));
}

class Controlled : public testing::Test {
protected:
    void SetUp() override {
        inbox_.post(scene_);
        settle();
    }
    void TearDown() override { EXPECT_EQ(gl::take_errors(), Words()); }

    void settle() {
        ASSERT_TRUE(eventually([&] {
            draw(0);
            return !inbox_.state().preparing;
        }));
    }

    /// Sends a command as `floof ctl` does, and draws until it is answered and any fade or glide is over.
    std::string send(const Words& words) {
        std::future<std::string> reply = std::async(std::launch::async, send_command, getpid(), words);
        while (reply.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
            draw(0);
        }
        draw(0);
        draw(1);
        settle();
        return reply.get();
    }

    void draw(double seconds_on) {
        stage_.receive(inbox_.take());
        const std::optional<OutputFrame> frame = stage_.draw({.found = true}, time_ += seconds_on, {});
        inbox_.publish(stage_.state(), 0);
        const std::shared_ptr<const Image> image = frame ? frame->image : std::make_shared<const Image>();
        covered = 0;
        green = 0;
        for (std::size_t at = 0; at < image->rgba.size(); at += 4) {
            covered += image->rgba[at + 3] > 128 ? 1 : 0;
            green += image->rgba[at + 3] > 128 && image->rgba[at + 1] > image->rgba[at] + 40 ? 1 : 0;
        }
    }

    int covered = 0;
    int green = 0;

private:
    Scene open() const {
        GlbBuilder(sphere(12)).save(folder_ / "ball.glb");
        folder_.write("fur.json", R"({"shell": {"length": 0.1, "layers": 4}})");
        folder_.write("green.json", R"({"name": "Moss", "shell": {"length": 0.1, "layers": 4, "tint": "#00ff00"}})");
        folder_.write("avatar.json", R"({"model": "ball.glb", "surfaces": {"coat": {"preset": "fur.json"}},
            "expressions": [{"name": "fluff", "key": "F5", "fur": {"length": 3}}, {"name": "ill", "fur": {"preset": "green.json"}}],
            "framings": [{"name": "far", "eye": [0, 0, 12]}]})");
        return load_scene(folder_.path().string(), {.size = glm::ivec2(48), .eye = glm::vec3(0, 0, 5)});
    }

protected:
    OwnRuntimeFolder own_;
    ScratchFolder folder_;
    Scene scene_ = open();
    Inbox inbox_;
    LiveStage stage_;
    StreamRemote remote_{scene_, inbox_, false};
    double time_ = 0;
};

TEST_F(Controlled, CommandsChangeThePicture) {
    EXPECT_NE(send({"list"}).find("expression\tfluff\tF5\n"), std::string::npos);
    const int usual = covered;
    send({"expression", "FLUFF"});
    EXPECT_GT(covered, usual * 1.4);
    send({"expression", "ill", "on"});
    EXPECT_GT(green, usual);
    EXPECT_NE(send({"status"}).find("expressions: fluff, ill\n"), std::string::npos);
    send({"clear"});
    EXPECT_TRUE(covered == usual && green == 0);
    send({"part", "coat", "hide"});
    EXPECT_EQ(covered, 0);
    send({"part", "coat"});
    send({"preset", (folder_ / "green.json").string()});
    EXPECT_GT(green, usual / 2);
    send({"set", "shell.length=0.3"});
    EXPECT_GT(covered, usual * 1.4);
    send({"framing", "far"});
    EXPECT_TRUE(covered > 0 && covered < usual / 2);

    EXPECT_TRUE(fails_with([&] { send({"expression", "fluf"}); }, {"fluf", "fluff, ill"}));
    EXPECT_TRUE(fails_with([&] { send({"set", "shell.tint=#ff0000", "shell.layers=999"}); }, {"shell.layers"}));
    EXPECT_GT(green, 0);
    send({"preset", "original"});
    EXPECT_EQ(green, 0);
    EXPECT_THROW(send({"expression", "fluff", "soon"}), UsageError);
    EXPECT_THROW(send({"part"}), UsageError);
}

TEST_F(Controlled, PropsAndPawsComeAndGo) {
    send({"list"});
    const int usual = covered;
    send({"prop", "Headphones"});
    EXPECT_GT(covered, usual * 1.05);
    EXPECT_NE(send({"status"}).find("hidden: \n"), std::string::npos);
    EXPECT_NE(send({"status"}).find("props: headphones\n"), std::string::npos);
    send({"prop", "headphones", "off"});
    EXPECT_EQ(covered, usual);
    send(with_duration({"prop", "headphones", "on"}, 1000));
    EXPECT_GT(covered, usual * 1.05);
    send({"cancel"});
    EXPECT_EQ(covered, usual);
    EXPECT_TRUE(fails_with([&] { send({"prop", "hat"}); }, {"hat", "headphones"}));

    send({"pet", "head", "600"});
    EXPECT_GT(covered, usual * 1.05);
    send({"cancel"});
    for (int second = 0; second < 4; ++second) {
        draw(1);
    }
    EXPECT_EQ(covered, usual);
    EXPECT_TRUE(fails_with([&] { send({"pet", "tail"}); }, {"tail", "belly"}));
    EXPECT_TRUE(fails_with([&] { send({"gesture", "jig"}); }, {"jig", "dance"}));
}

TEST_F(Controlled, EachKindOfCueShowsAndThenGivesBackWhatWasBeneathIt) {
    const auto cue = [&](const Words& words) { return send(with_duration(words, 1000)); };
    send({"list"});
    const int usual = covered;
    cue({"preset", (folder_ / "green.json").string()});
    EXPECT_GT(green, usual / 2);
    send({"set", "shell.length=0.3"});
    EXPECT_LT(covered, usual * 1.1) << "the edit is made beneath the cue";
    cue({"framing", "far"});
    EXPECT_TRUE(covered > 0 && covered < usual / 2);
    cue({"part", "coat"});
    EXPECT_EQ(covered, 0);
    const std::string status = send({"status"});
    for (const char* words : {"presets: Moss\n", "hidden: coat\n", "framing: far\n", "s left), framing far ("}) {
        EXPECT_NE(status.find(words), std::string::npos) << status;
    }
    send({"cancel"});
    EXPECT_TRUE(covered > usual * 1.4 && green == 0);

    cue({"framing", "far"});
    send({"framing", "original"});
    EXPECT_GT(covered, usual * 1.4);
    EXPECT_TRUE(inbox_.passing().list().empty()) << "it has been overruled";
    EXPECT_TRUE(fails_with([&] { cue({"set", "strands.strand_density=12500"}); }, {"1000000"}));
    EXPECT_TRUE(fails_with([&] { cue({"expression", "fluff", "3"}); }, {"once"}));
    EXPECT_TRUE(inbox_.passing().list().empty());
}

TEST(RemoteCommands, OnlyAChangeCanPass) {
    for (const char* command : {"status", "list", "recalibrate", "cancel"}) {
        EXPECT_TRUE(fails_with([&] { check_remote_command(with_duration({command}, 5)); }, {command, "no --for"}));
    }
    EXPECT_THROW(check_remote_command({"--for", "-1", "clear"}), UsageError);
    EXPECT_THROW(check_remote_command({"--for", "5"}), UsageError);
}

TEST(RemoteCommands, AChangeThatWasGivenUpOnIsNotMade) {
    const ScratchFolder folder;
    Document document = load_document(save_three_cards(folder));
    const Document before = document;
    Inbox inbox;
    inbox.post(Scene{document});
    const RemoteHost host{.edit = [&](const std::string& /*label*/, const auto& change) { change(document); }};
    for (const Words& words : {Words{"set", "shell.layers=3"}, with_duration({"set", "shell.layers=3"}, 1000)}) {
        EXPECT_THROW(run_remote_command(words, before, inbox, host, [] { return false; }), Error);
    }
    EXPECT_EQ(describe_change(before, document), "");
    EXPECT_TRUE(inbox.passing().list().empty());
}

TEST(RemoteCommands, AnEditThatCannotBeDrawnIsTakenBackAndReported) {
    const ScratchFolder folder;
    Document document = load_document(save_three_cards(folder));
    const Document before = document;
    Inbox inbox;
    const RemoteHost host{.edit = [&](const std::string& /*label*/, const DocumentChange& change) {
        change(document);
        inbox.publish({.failure = "out of video memory"}, 1);
    }};
    EXPECT_TRUE(fails_with([&] { run_remote_command({"set", "shell.layers=3"}, before, inbox, host); }, {"video"}));
    EXPECT_EQ(describe_change(before, document), "");
}

TEST_F(Controlled, AnEditIsHeldToTheSameLimitsAsAFile) {
    send({"list"});
    const int usual = covered;
    EXPECT_TRUE(fails_with([&] { send({"set", "strands.strand_density=12500"}); }, {"strand_density", "1000000"}));
    folder_.write("dense.json", R"({"strands": {"strand_density": 12500}})");
    EXPECT_TRUE(fails_with([&] { send({"preset", (folder_ / "dense.json").string()}); }, {"dense.json", "1000000"}));
    EXPECT_EQ(covered, usual);
}

}  // namespace
}  // namespace floof::test
