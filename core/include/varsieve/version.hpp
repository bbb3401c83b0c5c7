#pragma once

// The builds of the C++ library and the Python package read the version from this line.
#define VARSIEVE_VERSION "0.1.0"
