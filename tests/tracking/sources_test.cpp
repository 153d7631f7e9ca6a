#include <gtest/gtest.h>

#include "support/errors.h"
#include "tracking/face_frame_json.h"
#include "tracking/fixtures.h"

namespace floof::test {

TEST(FaceLine, SurvivesARoundTrip) {
    FaceFrame face{.frame = 3,
                   .time = 0.12,
                   .found = true,
                   .head = {4.1F, -1.2F, 0.6F},
                   .position = glm::vec3(0.01F, 0, -0.5F),
                   .landmarks = {{181.25F, 204.5F}}};
    face.shapes[Shape::kJawOpen] = 0.31F;
    const std::string text = format_face_line(face, {.landmarks = true, .raw = true});
    const FaceLine line = parse_face_line(text, "here");
    EXPECT_TRUE(line.raw);
    EXPECT_EQ(line.face.head.pitch, -1.2F);
    EXPECT_EQ(line.face.position, face.position);
    EXPECT_EQ(line.face.shapes.values, face.shapes.values);
    EXPECT_EQ(line.face.landmarks, face.landmarks);
    EXPECT_EQ(format_face_line(face).find("landmarks"), std::string::npos);
    EXPECT_EQ(format_face_line({.frame = 2, .time = 0.5}), "{\"frame\": 2, \"time\": 0.500000, \"found\": false}\n");
}

TEST(Recording, TakesSparseLinesAndKeepsTimeMovingForward) {
    const ScratchFolder folder;
    const auto source = open_face_source(folder
                                             .write("take.JSONL", R"({"time": 50, "head": {"yaw": 30}, "gaze": [0, 0]}
{"time": 50.1, "found": false}

{"time": 0, "shapes": {"jawOpen": 7}})"
                                                                  "\r\n{\"found\": true}")
                                             .string());
    EXPECT_TRUE(source->info().calibrated);
    EXPECT_EQ(source->info().frame_count, 4);
    EXPECT_NEAR(source->info().frame_rate, 10, 1e-6);
    const std::vector<FaceFrame> faces = read_all(*source);
    ASSERT_EQ(faces.size(), 4U);
    EXPECT_EQ(faces[0].head.yaw, 30);
    EXPECT_FALSE(faces[1].found);
    EXPECT_EQ(faces[2].shapes[Shape::kJawOpen], 1);
    EXPECT_NEAR(faces[3].time, 0.3, 1e-6);
    source->rewind();
    EXPECT_EQ(source->next()->head.yaw, 30);
}

TEST(Recording, ReadsLinesOfAnyLength) {
    const ScratchFolder folder;
    std::string text;
    for (std::size_t length = 4090; length < 4100; ++length) {
        text += fmt::format("{:>{}}\n", R"({"found": true})", length);
    }
    EXPECT_EQ(read_all(*open_face_source(folder.write("long.jsonl", text).string())).size(), 10U);
}

TEST(Recording, ADamagedLineIsNamed) {
    const ScratchFolder folder;
    const auto refuses = [&](int good_lines, std::string_view line, std::initializer_list<std::string_view> words) {
        std::string text;
        for (int count = 0; count < good_lines; ++count) {
            text += "{\"found\": false}\n";
        }
        return fails_with([&] { read_all(*open_face_source(folder.write("bad.jsonl", text += line).string())); },
                          words);
    };
    EXPECT_TRUE(refuses(0, "\n", {"bad.jsonl", "no frames"}));
    EXPECT_TRUE(refuses(50, R"({"found": tr)", {"bad.jsonl, line 51", "not valid JSON"}));
    EXPECT_TRUE(refuses(1, "[1, 2]", {"line 2", "not a FaceFrame"}));
    EXPECT_TRUE(refuses(1, R"({"head": {"yaw": "left"}})", {"line 2", "yaw", "a number"}));
    EXPECT_TRUE(refuses(1, R"({"head": {"yaw": 1e300}})", {"line 2", "yaw", "within"}));
    EXPECT_TRUE(refuses(1, R"({"found": true, "landmarks": [3]})", {"line 2", "landmarks"}));
    EXPECT_TRUE(refuses(0, R"({"found": true, "version": 2})", {"line 1", "newer Floof"}));
}

TEST(FaceSource, SaysWhyASourceCannotBeUsed) {
    EXPECT_TRUE(fails_with([] { open_face_source("vts:phone"); }, {"vts:phone", "address"}));
    EXPECT_TRUE(fails_with([] { open_face_source("absent.mp4"); }, {"absent.mp4", "no such file", "demo"}));
    EXPECT_TRUE(fails_with([] { open_face_source("absent.jsonl"); }, {"absent.jsonl", "no such file"}));
    for (const char* spec :
         {"", "camera:", "camera:front", "camera:-1", "camera:1x", "vmc:", "vmc:0", "osf:65536", "osf:1:2", "vts",
          "vts:0.0.0.0", "vts:224.0.0.1", "ifacialmocap:127.0.0.1:", "ifacialmocap:127.0.0.1:1:2"}) {
        EXPECT_THROW(open_face_source(spec), UsageError) << spec;
    }
}

TEST(Demo, StartsNeutralAndIsLivelyAtOnce) {
    const std::vector<FaceFrame> faces = read_all(*open_face_source("demo"), 90);
    EXPECT_EQ(std::ranges::max(faces[0].shapes.values), 0);
    EXPECT_EQ(faces[0].head.yaw, 0);
    EXPECT_EQ(highest(faces, Shape::kEyeBlinkRight), 1);
    for (const Shape shape : {Shape::kJawOpen, Shape::kMouthSmileLeft, Shape::kBrowInnerUp}) {
        EXPECT_GT(highest(faces, shape), 0.5F) << shape_name(shape);
    }
    // The eyes lead the first big turn.
    const auto turned =
        std::ranges::find_if(faces, [](const FaceFrame& face) { return face.head.yaw > 0.5F && face.time > 1; });
    ASSERT_NE(turned, faces.end());
    EXPECT_GT((turned - 3)->shapes[Shape::kEyeLookOutLeft], 0.5F);
}

TEST(Demo, RepeatsExactlyAndNeverJumps) {
    const std::vector<FaceFrame> faces = read_all(*open_face_source("demo"), 1300);
    ASSERT_EQ(faces.size(), 1300U);
    EXPECT_EQ(format_face_line(faces.back()), format_face_line(read_all(*open_face_source("demo"), 1300).back()));
    for (std::size_t frame = 1; frame < faces.size(); ++frame) {
        ASSERT_LT(std::abs(faces[frame].head.yaw - faces[frame - 1].head.yaw), 9) << frame;
        ASSERT_LT(std::abs(faces[frame].head.roll - faces[frame - 1].head.roll), 9) << frame;
    }
}

}  // namespace floof::test
