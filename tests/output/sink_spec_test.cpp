#include "output/sink_spec.h"

#include <gtest/gtest.h>

#include "output/browser/request_guard.h"
#include "output/frame_sink.h"
#include "support/errors.h"

namespace floof {
namespace {

TEST(SinkSpec, ReadsEverySpellingAndWritesItBack) {
    for (const auto& [text, type, target] : std::vector<std::tuple<std::string, const SinkType*, std::string>>{
             {"null", &kNullSink, ""},
             {"window,background=#102030", &kWindowSink, ""},
             {"browser", &kBrowserSink, ""},
             {"browser:8080", &kBrowserSink, "8080"},
             {"v4l2:/dev/video9,alpha=straight", &kVirtualCameraSink, "/dev/video9"},
             {"pipe:/tmp/a:b.webm", &kPipeSink, "/tmp/a:b.webm"},
             {"one,two.MOV,alpha=premultiplied,background=x,y.png,sound=none", &kRecordingSink, "one,two.MOV"},
             {"window.webm", &kRecordingSink, "window.webm"},
             {"out/%04d.png", &kPngSequenceSink, "out/%04d.png"},
             {"snapshot:me.png", &kSnapshotSink, "me.png"}}) {
        const SinkSpec spec = parse_sink_spec(text);
        EXPECT_EQ(spec.type, type) << text;
        EXPECT_EQ(spec.target, target);
        EXPECT_EQ(spec.text(), text);
    }
}

TEST(SinkSpec, EveryTypeCanBeChosenAndIsInTheHelp) {
    for (const SinkType* type : kSinkTypes) {
        const std::string target = type->target == SinkTarget::kPath ? ":a.png" : "";
        const std::string text =
            type->scheme.empty() ? fmt::format("a{}", type->extensions[0]) : std::string(type->scheme) + target;
        EXPECT_EQ(parse_sink_spec(text).type, type) << text;
        EXPECT_TRUE(test::fails_with([] { parse_sink_spec("take"); },
                                     {std::string(type->longer_usage.empty() ? type->usage : type->longer_usage)}));
        EXPECT_NE(sink_help().find(type->usage), std::string::npos) << text;
    }
}

TEST(SinkSpec, AnotherSystemsSinkIsNotOfferedButSaysWhatToUse) {
    const SinkType& foreign = kSpoutSink.usage.empty() ? kSpoutSink : kPipeWireSink;
    const std::string scheme(foreign.scheme);
    EXPECT_EQ(sink_help().find(scheme), std::string::npos);
    EXPECT_TRUE(foreign.listing.key.empty());
    EXPECT_TRUE(test::fails_with([&] { open_sink(scheme + ":Floof"); }, {scheme, "is for", "or browser"}));
}

TEST(SinkSpec, RefusesSlips) {
    for (const char* text : {"", "browser:http", "browser:65536", "browser:80.5", "window:1",
                             "pipe:/tmp/x,premultiplied", "a.webm,alhpa=straight", "window,alpha=yes",
                             "window,background=", "window,sound=none", "snapshot:me.jpg", "take.mp4"}) {
        EXPECT_THROW(parse_sink_spec(text), UsageError) << text;
    }
    EXPECT_TRUE(test::fails_with([] { open_sinks({"a.webm", "./a.webm,sound=none"}); }, {"a.webm", "twice"}));
}

TEST(RequestGuard, AdmitsOnlyOurOwnPageAndLocalPrograms) {
    const std::string host = "127.0.0.1:7000";
    for (const RequestOrigin& request : {RequestOrigin{"GET", host},
                                         {"GET", "LocalHost:7000", "", "none", "document"},
                                         {"GET", host, "http://" + host, "same-origin", "empty"},
                                         {"GET", host, "", "cross-site", "document"}}) {
        EXPECT_EQ(reason_to_refuse(request, 7000), "");
    }
    for (const RequestOrigin& request : {RequestOrigin{"POST", host},
                                         {"OPTIONS", host},
                                         {"GET", ""},
                                         {"GET", "rebound.example:7000", "", "same-origin", "empty"},
                                         {"GET", "127.0.0.1.rebound.example:7000"},
                                         {"GET", "127.0.0.1:70000"},
                                         {"GET", host, "null"},
                                         {"GET", host, "http://127.0.0.1:7001"},
                                         {"GET", host, "", "cross-site", "image"},
                                         {"GET", host, "", "same-site", "iframe"}}) {
        EXPECT_NE(reason_to_refuse(request, 7000), "")
            << request.method << request.host << request.origin << request.fetch_site;
    }
}

}  // namespace
}  // namespace floof
