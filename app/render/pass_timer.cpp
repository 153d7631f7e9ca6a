#include "render/pass_timer.h"

#include <algorithm>

#include "gl/commands.h"

namespace floof {

PassTimer::PassTimer() {
    for (gl::Object& stamp : stamps_) {
        GLuint id = 0;
        glCreateQueries(GL_TIMESTAMP, 1, &id);
        stamp = gl::Object(GL_QUERY, id, "pass timer");
    }
}

void PassTimer::begin_frame(bool separates) {
    read_stamps();
    cpu_times_.swap(next_cpu_times_);
    next_cpu_times_.clear();
    separates_ = separates;
    timing_ = pending_.empty();
    end_pass("");
}

void PassTimer::end_pass(std::string_view name) {
    if (timing_) {
        glQueryCounter(stamps_.at(pending_.size()).id(), GL_TIMESTAMP);
        pending_.push_back(name);
        if (separates_) {
            gl::flush();
        }
    }
}

std::optional<double> PassTimer::last_frame_milliseconds() {
    read_stamps();
    if (!timing_ || !pending_.empty()) {
        return std::nullopt;
    }
    double sum = 0;
    for (const PassTime& pass : times_) {
        sum += pass.milliseconds;
    }
    return sum;
}

std::vector<PassTime> PassTimer::times() {
    read_stamps();
    std::vector<PassTime> all = times_;
    if (!all.empty()) {
        all.insert(all.end(), cpu_times_.begin(), cpu_times_.end());
    }
    return all;
}

void PassTimer::read_stamps() {
    GLint finished = 0;
    if (!pending_.empty()) {
        glGetQueryObjectiv(stamps_[pending_.size() - 1].id(), GL_QUERY_RESULT_AVAILABLE, &finished);
    }
    if (finished != 0) {
        times_.clear();
        GLuint64 start = 0;
        glGetQueryObjectui64v(stamps_[0].id(), GL_QUERY_RESULT, &start);
        for (std::size_t pass = 1; pass < pending_.size(); ++pass) {
            GLuint64 end = 0;
            glGetQueryObjectui64v(stamps_[pass].id(), GL_QUERY_RESULT, &end);
            end = std::max(end, start);
            times_.push_back({pending_[pass], static_cast<double>(end - start) / 1e6});
            start = end;
        }
        pending_.clear();
    }
}

}  // namespace floof
