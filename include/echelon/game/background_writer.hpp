#pragma once

#include "echelon/base/result.hpp"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace echelon {

/// Compresses and writes files on a thread of its own, in the order asked, so that no frame waits for a disk.
class BackgroundWriter {
public:
    struct Job {
        std::function<Result<>()> work;
        /// Runs in `collect`.
        std::function<void(const Result<>&)> whenDone;
    };

    BackgroundWriter() = default;
    BackgroundWriter(const BackgroundWriter&) = delete;
    BackgroundWriter& operator=(const BackgroundWriter&) = delete;
    /// It finishes what it has been given.
    ~BackgroundWriter();

    /// Waits if it is far behind, so that copies of a match cannot pile up.
    void add(Job job);
    /// Reports the jobs that are done. They are destroyed here too, because what they hold shares terrain
    /// with the match.
    void collect();
    void finish();

private:
    struct Entry {
        Job job;
        Result<> result;
    };

    void run();
    void waitUntilBehindBy(std::size_t most);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Entry> entries_;
    std::size_t done_ = 0; ///< Of the first entries.
    bool isStopping_ = false;
    std::thread thread_;
};

} // namespace echelon
