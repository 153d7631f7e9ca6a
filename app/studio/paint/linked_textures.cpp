#include "studio/paint/linked_textures.h"

#include "core/error.h"
#include "core/input_limits.h"
#include "document/painted_document.h"
#include "document/texture_export.h"
#include "fur/painting/linked_picture.h"
#include "fur/painting/paint_file.h"
#include "os/utf8.h"
#include "studio/files/preset_library.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

/// A file is followed by one sheet only.
void put_linked_sheet(OpenDocument& document, std::string_view label, const PaintSheet& sheet) {
    Paint paint = paint_of(document.current());
    for (PaintSheet& other : paint.sheets) {
        other.link = other.link.file == sheet.link.file ? PictureLink() : other.link;
    }
    paint.put(sheet);
    document.history().end_gesture();
    document.edit(label, [&](Document& changed) { set_paint(changed, paint); });
}

std::optional<PaintSheet> sheet_like(const PaintSheet& sheet, const Document& document) {
    const PaintSheet* found = paint_of(document).sheet_of(sheet.surfaces.front());
    return found != nullptr ? std::optional(*found) : std::nullopt;
}

}  // namespace

void LinkedTextures::export_to(const Document& document, std::shared_ptr<const PaintCanvas> canvas, std::size_t plan,
                               const fs::path& file) {
    refuse_bundled(file);
    job_ = worker_.post([this, document, canvas = std::move(canvas), plan, file]() -> Apply {
        return [this, document, exported = export_texture(document, *canvas, plan, file, /*force=*/true)](
                   OpenDocument& into, Notices& notices) {
            PaintSheet sheet = exported.sheet;
            if (const auto now = sheet_like(sheet, into.current()); now && now != sheet_like(sheet, document)) {
                sheet = *now;  // It has been painted on meanwhile.
                sheet.link = exported.sheet.link;
            }
            put_linked_sheet(into, "Export texture", sheet);
            watches_[sheet.link.file].is_left_alone = false;
            notices.post(Severity::kInfo,
                         fmt::format("Exported {}, with its UV layout in {}. Whenever you save it in another program, "
                                     "the avatar follows. {}",
                                     sheet.link.file.string(), uv_file_beside(sheet.link.file).filename().string(),
                                     exported.note));
        };
    });
}

void LinkedTextures::follow(const Document& document, std::shared_ptr<const PaintCanvas> canvas, std::size_t plan,
                            const fs::path& file) {
    job_ = worker_.post([this, document, canvas = std::move(canvas), plan, file]() -> Apply {
        return [this, document, sheet = sheet_following(document, *canvas, plan, file)](OpenDocument& into,
                                                                                        Notices& notices) {
            if (sheet_like(sheet, into.current()) != sheet_like(sheet, document)) {
                fail("The paint changed while {} was being read; choose it again.",
                     sheet.link.file.filename().string());
            }
            put_linked_sheet(into, "Follow picture", sheet);
            watches_[sheet.link.file].is_left_alone = false;
            notices.post(Severity::kInfo, fmt::format("The avatar now follows {}.", sheet.link.file.string()));
        };
    });
}

bool LinkedTextures::leaves_alone(const fs::path& file) const {
    const auto watch = watches_.find(file);
    return watch != watches_.end() && watch->second.is_left_alone;
}

void LinkedTextures::start_afresh() {
    job_ = {};
    watches_.clear();
}

void LinkedTextures::update(OpenDocument& document, Notices& notices) {
    constexpr std::chrono::milliseconds kBetweenLooks{300};
    if (is_ready(job_) && !document.history().step_is_open()) {  // A stroke is left to finish.
        notices.attempt([&] { job_.get()(document, notices); });
    }
    if (!busy() && Clock::now() > next_look_) {
        next_look_ = Clock::now() + kBetweenLooks;
        watch_new_links(document, notices);
        look(document.current());
    }
}

void LinkedTextures::watch_new_links(const OpenDocument& document, Notices& notices) {
    for (const PaintSheet& sheet : paint_of(document.current()).sheets) {
        if (!sheet.link.png || watches_.contains(sheet.link.file)) {
            continue;
        }
        watches_[sheet.link.file].is_left_alone = is_elsewhere(sheet.link, document.folder());
        if (leaves_alone(sheet.link.file)) {
            notices.post(Severity::kInfo,
                         fmt::format("Not following {}, which is on another computer. To follow it again, choose it "
                                     "with \"Follow a file…\" in the Paint tab.",
                                     os::to_utf8(sheet.link.file)));
        }
    }
}

void LinkedTextures::look(const Document& document) {
    for (const PaintSheet& sheet : paint_of(document).sheets) {
        if (!sheet.link.png || leaves_alone(sheet.link.file)) {
            continue;
        }
        Watch& watch = watches_[sheet.link.file];
        const os::FileStamp now = os::stamp_of(sheet.link.file);
        // Some programs delete a file before they write it again, so a missing one is no error.
        if (std::exchange(watch.seen, now) != now || watch.read == now || now == os::FileStamp() ||
            !SheetMesh(*document.avatar, sheet.surfaces).fits(sheet)) {
            continue;
        }
        watch.read = now;
        job_ = worker_.post([this, avatar = document.avatar, sheet]() -> Apply {
            PaintSheet changed = sheet;
            try {
                if (std::string bytes = read_file(sheet.link.file, limits::kImageBytes); bytes != *sheet.link.png) {
                    changed = with_changes_taken_in(*avatar, sheet, std::move(bytes));
                }
            } catch (const Error& error) {
                return [cause = std::string(error.what())](OpenDocument& /*into*/, Notices& notices) {
                    notices.post(Severity::kWarning, "Keeping the last good version. " + cause);
                };
            }
            return [this, sheet, changed](OpenDocument& into, Notices& notices) {
                if (sheet_like(sheet, into.current()) != sheet) {
                    watches_[sheet.link.file].read.reset();  // It has been painted on meanwhile, so start again.
                } else if (changed != sheet) {
                    put_linked_sheet(into, "Reload texture", changed);
                    notices.post(Severity::kInfo, fmt::format("Reloaded {}.", sheet.link.file.filename().string()));
                }
            };
        });
        return;
    }
}

}  // namespace floof
