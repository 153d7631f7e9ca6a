#include "output/linux/pipewire_abi.h"

#include <gtest/gtest.h>

#if __has_include(<pipewire/stream.h>)
#include <pipewire/stream.h>
#include <spa/buffer/meta.h>
#include <spa/param/video/format.h>
#include <spa/pod/pod.h>

namespace floof::pipewire {
namespace {

TEST(PipeWireAbi, NumbersAreThoseOfTheHeaders) {
#define SAME(ours, theirs) EXPECT_EQ(static_cast<std::int64_t>(ours), static_cast<std::int64_t>(theirs)) << #ours
    SAME(kTypeId, SPA_TYPE_Id);
    SAME(kTypeInt, SPA_TYPE_Int);
    SAME(kTypeRectangle, SPA_TYPE_Rectangle);
    SAME(kTypeFraction, SPA_TYPE_Fraction);
    SAME(kTypeObject, SPA_TYPE_Object);
    SAME(kTypeChoice, SPA_TYPE_Choice);
    SAME(kChoiceRange, SPA_CHOICE_Range);
    SAME(kObjectFormat, SPA_TYPE_OBJECT_Format);
    SAME(kObjectBuffers, SPA_TYPE_OBJECT_ParamBuffers);
    SAME(kObjectMeta, SPA_TYPE_OBJECT_ParamMeta);
    SAME(kParamEnumFormat, SPA_PARAM_EnumFormat);
    SAME(kParamFormat, SPA_PARAM_Format);
    SAME(kParamBuffers, SPA_PARAM_Buffers);
    SAME(kParamMeta, SPA_PARAM_Meta);
    SAME(kFormatMediaType, SPA_FORMAT_mediaType);
    SAME(kFormatMediaSubtype, SPA_FORMAT_mediaSubtype);
    SAME(kFormatPixels, SPA_FORMAT_VIDEO_format);
    SAME(kFormatSize, SPA_FORMAT_VIDEO_size);
    SAME(kFormatFrameRate, SPA_FORMAT_VIDEO_framerate);
    SAME(kBuffersCount, SPA_PARAM_BUFFERS_buffers);
    SAME(kBuffersBlocks, SPA_PARAM_BUFFERS_blocks);
    SAME(kBuffersSize, SPA_PARAM_BUFFERS_size);
    SAME(kBuffersStride, SPA_PARAM_BUFFERS_stride);
    SAME(kMetaType, SPA_PARAM_META_type);
    SAME(kMetaSize, SPA_PARAM_META_size);
    SAME(kMediaVideo, SPA_MEDIA_TYPE_video);
    SAME(kMediaRaw, SPA_MEDIA_SUBTYPE_raw);
    SAME(kPixelsRgba, SPA_VIDEO_FORMAT_RGBA);
    SAME(kMetaHeader, SPA_META_Header);
    SAME(kDirectionOutput, SPA_DIRECTION_OUTPUT);
    SAME(kAnyTarget, SPA_ID_INVALID);
    SAME(kFlagMapBuffers, PW_STREAM_FLAG_MAP_BUFFERS);
    SAME(kFlagDriver, PW_STREAM_FLAG_DRIVER);
    SAME(kStateError, PW_STREAM_STATE_ERROR);
    SAME(kStateUnconnected, PW_STREAM_STATE_UNCONNECTED);
    SAME(kStateStreaming, PW_STREAM_STATE_STREAMING);
#undef SAME
}

TEST(PipeWireAbi, LayoutsAreThoseOfTheHeaders) {
    EXPECT_EQ(sizeof(Chunk), sizeof(spa_chunk));
    EXPECT_EQ(offsetof(Chunk, size), offsetof(spa_chunk, size));
    EXPECT_EQ(offsetof(Chunk, stride), offsetof(spa_chunk, stride));
    EXPECT_EQ(sizeof(Block), sizeof(spa_data));
    EXPECT_EQ(offsetof(Block, capacity), offsetof(spa_data, maxsize));
    EXPECT_EQ(offsetof(Block, bytes), offsetof(spa_data, data));
    EXPECT_EQ(offsetof(Block, chunk), offsetof(spa_data, chunk));
    EXPECT_EQ(sizeof(Meta), sizeof(spa_meta));
    EXPECT_EQ(offsetof(Meta, size), offsetof(spa_meta, size));
    EXPECT_EQ(offsetof(Meta, bytes), offsetof(spa_meta, data));
    EXPECT_EQ(sizeof(Header), sizeof(spa_meta_header));
    EXPECT_EQ(offsetof(Header, presentation_nanoseconds), offsetof(spa_meta_header, pts));
    EXPECT_EQ(offsetof(Header, sequence), offsetof(spa_meta_header, seq));
    EXPECT_EQ(offsetof(Buffer, block_count), offsetof(spa_buffer, n_datas));
    EXPECT_EQ(offsetof(Buffer, metas), offsetof(spa_buffer, metas));
    EXPECT_EQ(offsetof(Buffer, blocks), offsetof(spa_buffer, datas));
    EXPECT_EQ(offsetof(StreamBuffer, buffer), offsetof(pw_buffer, buffer));
    EXPECT_EQ(offsetof(StreamEvents, param_changed), offsetof(pw_stream_events, param_changed));
    EXPECT_EQ(offsetof(StreamEvents, drained), offsetof(pw_stream_events, drained));
}

}  // namespace
}  // namespace floof::pipewire
#else
TEST(PipeWireAbi, IsThatOfTheHeaders) {
    GTEST_SKIP() << "needs libpipewire-0.3-dev";
}
#endif
