#pragma once

#include <string>

#include "core/communicator.h"
#include "core/names.h"

// What may be written under a name. Every command and the library ask here before they save.

namespace wcg::io {

/// The first line of a Markov chain's checkpoint.
inline constexpr std::string_view checkpoint_signature = "wilsoncg checkpoint\n";

enum class Content { other, gauge_field, checkpoint, quark_vectors };

/// What lies at `path`, told from its bytes; `other` also if nothing does. A damaged or unclear
/// file that may hold links counts as a gauge field.
Content content_of(const std::string& path, const Communicator& ranks = {});

/// Throws an InputError that ends in `remedy` if a gauge field or a checkpoint lies at `path`.
void require_no_links_at(const std::string& path, std::string_view remedy,
                         const Communicator& ranks = {});

/// Throws an InputError if both names lead to one file.
void require_not_input(const std::string& output, const std::string& input);

/// Throws an InputError that ends in `remedy` if the extension is that of a well-known format and
/// not among `fitting`. A name with any other ending promises nothing, and is taken.
void require_fitting_extension(const std::string& path, const Names& fitting,
                               std::string_view remedy);

}  // namespace wcg::io
