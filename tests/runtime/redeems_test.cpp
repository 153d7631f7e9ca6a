#include <httplib.h>

#include <cstdlib>
#include <future>

#include "core/text.h"
#include "runtime/redeems/redeem_secret.h"
#include "runtime/redeems/redeem_server.h"
#include "support/errors.h"
#include "support/eventually.h"
#include "support/scoped_variable.h"
#include "support/three_cards.h"

namespace floof::test {
namespace {

using namespace std::chrono_literals;
using Verdict = RedeemQueue::Verdict;

Redeem timed(const std::string& name, double seconds, const std::string& lane = "fur") {
    return {name, {name}, seconds, lane};
}

/// The seconds at which each plays.
std::string turns_of(RedeemQueue& queue) {
    std::string turns;
    while (const std::optional<Clock::time_point> turn = queue.next_turn()) {
        EXPECT_FALSE(queue.take_due(*turn - 1ms));
        turns += fmt::format("{}@{:g} ", queue.take_due(*turn).value().label, to_seconds(turn->time_since_epoch()));
    }
    return turns;
}

TEST(RedeemQueue, GivesThoseOfALaneTheirTurnsAndRefusesALongWait) {
    RedeemQueue queue;
    const RedeemPace pace{.cool_down = 5, .longest_wait = 60};
    for (const Redeem& redeem : {timed("neon", 30), timed("wet", 20), timed("happy", 5, "face"), timed("ice", 9)}) {
        EXPECT_EQ(queue.admit(redeem, pace, {}).verdict, Verdict::kTaken);
    }
    EXPECT_EQ(queue.admit(timed("lion", 1), pace, {}).verdict, Verdict::kRefused);
    EXPECT_EQ(turns_of(queue), "neon@0 happy@0 wet@35 ice@60 ");
    EXPECT_EQ(queue.admit(timed("lion", 1), pace, Clock::time_point(70s)).wait_seconds, 4);
}

TEST(RedeemQueue, ARaidOfOneRedeemIsOverSoonAfterItsLastCall) {
    RedeemQueue queue;
    int plays = 0;
    int presses = 0;
    for (Clock::time_point now; now < Clock::time_point(5s); now += 10ms) {
        EXPECT_NE(queue.admit(timed("happy", 10), {}, now).verdict, Verdict::kRefused);
        plays += queue.take_due(now) ? 1 : 0;
        presses += queue.admit_press(now) ? 1 : 0;
    }
    EXPECT_EQ(plays, 1);
    EXPECT_EQ(turns_of(queue), "happy@13 ");
    EXPECT_NEAR(presses, 10 + 5 * 4, 1);
}

TEST(RedeemQueue, AFailureHoldsUpNoOther) {
    RedeemQueue queue;
    for (const char* name : {"broken", "wet", "ice"}) {
        queue.admit(timed(name, 17), {}, {});
    }
    queue.note_failure(queue.take_due({}).value(), Clock::time_point(1s));
    queue.admit(timed("lion", 1), {}, Clock::time_point(1s));
    EXPECT_EQ(turns_of(queue), "wet@1 ice@21 lion@41 ");
}

class Redeems : public testing::Test {
protected:
    Redeems() {
        test::set_variable("XDG_DATA_HOME", folder.path());
        test::set_variable("XDG_CONFIG_HOME", folder.path());
    }

    Redeem read(const std::string& path, const std::optional<std::string>& seconds = {}) const {
        return read_redeem(path, seconds, document);
    }

    RedeemHost host() {
        return {[this] { return document; },
                [this](const std::vector<std::string>& words) {
                    const std::lock_guard lock(mutex_);
                    played_ += join(words, " ") + ';';
                }};
    }

    std::string played() {
        const std::lock_guard lock(mutex_);
        return played_;
    }

    static int status_of(const httplib::Result& result) { return result ? result->status : 0; }

    ScratchFolder folder;
    Document document = load_document(save_three_cards(folder));
    const std::string token = "0123456789abcdef";

private:
    std::mutex mutex_;
    std::string played_;
};

TEST_F(Redeems, AChangeOfFurAlwaysPassesAndAnExpressionNeedNot) {
    EXPECT_EQ(read("/preset/Neon"), (Redeem{"preset Neon", {"preset", "neon"}, 30, "fur"}));
    EXPECT_EQ(read("/set/shell.wind=3/light.key_intensity=2").seconds, 20);
    EXPECT_EQ(read("/expression/happy/").seconds, std::nullopt);
    EXPECT_EQ(read("/expression/happy", "2.5").seconds, 2.5);
    for (const char* seconds : {"0", "601", "nan", "", "soon"}) {
        EXPECT_TRUE(fails_with([&] { read("/preset/neon", seconds); }, {"\"for\"", "600"})) << seconds;
    }
    EXPECT_TRUE(fails_with([&] { read("/expression/hapy", "5"); }, {"hapy", "happy"}));
    EXPECT_TRUE(fails_with([&] { read("/coat/neon/tail"); }, {"tail", "belly"}));
    EXPECT_TRUE(fails_with([&] { read("/set/shell.wind=gale"); }, {"shell.wind"}));
}

TEST_F(Redeems, NeverNameAFileOrAnOutput) {
    const std::string mine = folder.write("floof/materials/Winter coat.json", "{}").make_preferred().string();
    EXPECT_EQ(read("/coat/winter coat").words[1], mine);
    for (const std::string& path : std::vector<std::string>{
             "/preset/" + mine, "/preset/Winter coat.json", "/preset/../neon", "/preset/..\\neon",
             "/set/shell.mask=a.png", "/set/shell.wind=1/shell.mask=a.png", "/set/Shell.Mask=a.png", "/set/mask=a.png",
             "/set/shell.mask/a.png", "/output/recording", "/recalibrate", "/status", "/--for/5/clear", "/"}) {
        EXPECT_THROW(read(path), Error) << path;
    }
}

TEST_F(Redeems, EveryOfferedUrlWorks) {
    // Windows allows no question mark in a file's name.
    const std::string name =
        std::filesystem::path::preferred_separator == '/' ? "Füchsin & 50% #1?" : "Füchsin & 50% #1";
    folder.write("floof/materials/" + name + ".json", "{}");
    RedeemServer server(0, token, host());
    httplib::Client bot(server.address());
    bot.set_url_encode(false);
    const std::vector<RedeemOffer> offers = offered_redeems(document);
    EXPECT_EQ(std::ranges::count(offers, name, &RedeemOffer::title), 2);
    std::uint64_t sent = 0;
    for (const RedeemOffer& offer : offers) {
        const std::string url = server.url(offer.path, offer.usual_seconds);
        EXPECT_EQ(status_of(bot.Get(url.substr(server.address().size()))), 200) << url;
        ++sent;
        ASSERT_TRUE(eventually([&] { return server.status().played == sent; })) << url;
        server.clear_queue();
    }
}

TEST_F(Redeems, NeedTheTokenAndAreClosedToPages) {
    RedeemServer server(0, token, host());
    httplib::Client bot(server.address());
    const std::string path = "/expression/happy?token=" + token;
    for (const std::string& wrong : {std::string("/expression/happy"), path + "0", path.substr(0, path.size() - 1)}) {
        EXPECT_EQ(status_of(bot.Get(wrong)), 401) << wrong;
    }
    for (const auto& header : httplib::Headers{{"Origin", "null"},
                                               {"Referer", server.address()},
                                               {"Sec-Fetch-Site", "same-origin"},
                                               {"Sec-Fetch-Site", "cross-site"},
                                               {"Sec-Purpose", "prefetch"},
                                               {"Host", "example.invalid"}}) {
        EXPECT_EQ(status_of(bot.Get(path, httplib::Headers{header})), 403) << header.first;
    }
    EXPECT_EQ(status_of(bot.Head(path)), 405);
    EXPECT_EQ(status_of(bot.Get("/expression/" + token + "?token=" + token)), 404);
    EXPECT_EQ(server.status().last_problem.find(token), std::string::npos);
    EXPECT_EQ(played(), "");

    EXPECT_EQ(status_of(bot.Get(path, {{"Sec-Fetch-Site", "none"}})), 200);
    EXPECT_EQ(status_of(bot.Post("/clear", {{"Authorization", "Bearer " + token}}, "{}", "application/json")), 200);
    EXPECT_EQ(played(), "expression happy;clear;");
}

TEST_F(Redeems, ARaidPlaysOnceAndWaitsOnceUntilItIsCancelled) {
    RedeemServer server(0, token, host());
    server.set_pace({.longest_wait = 600});
    const auto call = [&](const std::string& path) {
        return status_of(httplib::Client(server.address()).Get(path + "token=" + token));
    };
    std::vector<std::future<int>> bots;
    std::generate_n(std::back_inserter(bots), 4, [&] {
        return std::async(std::launch::async, [&] {
            int taken = 0;
            for (int viewer = 0; viewer < 125; ++viewer) {
                taken += call("/preset/neon?for=500&") == 200 ? 1 : 0;
            }
            return taken;
        });
    });
    for (std::future<int>& bot : bots) {
        EXPECT_EQ(bot.get(), 125);
    }
    ASSERT_TRUE(eventually([&] { return server.status().played == 1; }));
    EXPECT_EQ(call("/preset/neon?for=500&"), 200);
    EXPECT_EQ(server.status().waiting, std::vector<std::string>{"preset neon"});
    EXPECT_EQ(call("/preset/wet?"), 429);
    EXPECT_EQ(call("/cancel?"), 200);
    EXPECT_TRUE(server.status().waiting.empty());
    EXPECT_EQ(played(), "--for 500 preset neon;cancel;");
}

TEST_F(Redeems, AWordThatWouldFailLaterIsRefusedAtOnce) {
    for (const char* path : {"/expression/happy/banana", "/expression/happy/999999", "/prop/cap/onn", "/part/coat/x"}) {
        EXPECT_THROW(read(path, "5"), UsageError) << path;
        EXPECT_THROW(read(path), UsageError) << path;
    }
    EXPECT_LT(read("/boop", "600").seconds, 2);
}

TEST_F(Redeems, SlowFurHoldsUpNoPetAndTheCancelCommandEmptiesTheQueue) {
    std::promise<void> fur_is_ready;
    std::atomic<std::uint64_t> cancels = 0;
    RedeemHost slow = host();
    slow.run = [&, run = slow.run](const std::vector<std::string>& words) {
        if (words[2] == "preset") {
            fur_is_ready.get_future().wait();
        }
        run(words);
    };
    slow.times_cancelled = [&] { return cancels.load(); };
    RedeemServer server(0, token, slow);
    const auto call = [&](const std::string& path) {
        EXPECT_EQ(status_of(httplib::Client(server.address()).Get(path + "token=" + token)), 200);
    };
    call("/preset/neon?");
    call("/pet?for=50&");
    EXPECT_TRUE(eventually([&] { return played() == "--for 50 pet;"; }));
    call("/set/shell.wind=3?");
    call("/pet/chin?");
    EXPECT_EQ(server.status().waiting.back(), "pet chin");
    ++cancels;
    EXPECT_TRUE(server.status().waiting.empty());
    fur_is_ready.set_value();
    call("/boop?");
    EXPECT_TRUE(eventually([&] { return played().find("boop") != std::string::npos; }));
    call("/coat/wet?");
    EXPECT_TRUE(eventually([&] { return played().find("coat") != std::string::npos; }));
    EXPECT_EQ(played().find("chin"), std::string::npos);
    EXPECT_EQ(played().find("wind"), std::string::npos);
}

TEST_F(Redeems, ATakenPortIsNamed) {
    const RedeemServer first(0, token, host());
    const std::string port = first.address().substr(first.address().rfind(':') + 1);
    EXPECT_TRUE(fails_with([&] { RedeemServer(std::stoi(port), token, host()); }, {port, "another port"}));
}

TEST_F(Redeems, TheTokenLasts) {
    const std::string secret = redeem_secret();
    EXPECT_EQ(secret.size(), 32U);
    EXPECT_EQ(redeem_secret(), secret);
    EXPECT_NE(new_redeem_secret(), secret);
    folder.write("floof/private/redeem-token", "\n");
    EXPECT_TRUE(fails_with(redeem_secret, {"redeem-token", "delete it"}));
}

}  // namespace
}  // namespace floof::test
