#include "gl/fetcher.h"

#include "gl/downloader.h"

namespace wcg::gl {

Fetcher::Fetcher(Queue& queue, Stage stage, const Texture& texture)
    : queue_(queue), texture_(texture) {
  const std::size_t bytes = std::size_t{16} * texture.size().x * texture.size().y;
  if (stage == Stage::fragment) {
    pixels_.resize(bytes);
    return;
  }
  mapped_.emplace(bytes, Buffer::Access::mapped);
  copy_ = prepare_download(queue, texture, 0, texture.size().y, 0, 1, *mapped_);
}

void Fetcher::start() {
  if (!copy_) {
    readback_.emplace(texture_);
    return;
  }
  queue_.run(*copy_);
  fence_ = Buffer::publish();
}

const void* Fetcher::wait() {
  if (!copy_) {
    readback_->finish(pixels_.data());
    return pixels_.data();
  }
  fence_->wait();
  return mapped_->mapped();
}

}  // namespace wcg::gl
