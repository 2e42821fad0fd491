#include "echelon/game/background_writer.hpp"

namespace echelon {

BackgroundWriter::~BackgroundWriter()
{
    if (thread_.joinable()) {
        waitUntilBehindBy(0);
        {
            const std::scoped_lock lock(mutex_);
            isStopping_ = true;
        }
        changed_.notify_all();
        thread_.join();
    }
}

void BackgroundWriter::add(Job job)
{
    constexpr std::size_t mostBehind = 40;
    waitUntilBehindBy(mostBehind);
    collect();
    if (!thread_.joinable()) {
        thread_ = std::thread(&BackgroundWriter::run, this);
    }
    const std::scoped_lock lock(mutex_);
    entries_.push_back({std::move(job)});
    changed_.notify_all();
}

void BackgroundWriter::collect()
{
    for (std::unique_lock lock(mutex_); done_ > 0; lock.lock()) {
        const Entry entry = std::move(entries_.front());
        entries_.pop_front();
        --done_;
        lock.unlock();
        entry.job.whenDone(entry.result);
    }
}

void BackgroundWriter::finish()
{
    waitUntilBehindBy(0);
    collect();
}

void BackgroundWriter::waitUntilBehindBy(std::size_t most)
{
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return entries_.size() - done_ <= most; });
}

void BackgroundWriter::run()
{
    for (std::unique_lock lock(mutex_);; changed_.notify_all()) {
        changed_.wait(lock, [&] { return done_ < entries_.size() || isStopping_; });
        if (isStopping_) {
            return;
        }
        Entry& entry = entries_[done_]; // A deque leaves it in place while others come and go.
        lock.unlock();
        try {
            entry.result = entry.job.work();
        } catch (const std::bad_alloc&) {
            entry.result = failure("there is not enough memory to write a file");
        }
        lock.lock();
        ++done_;
    }
}

} // namespace echelon
