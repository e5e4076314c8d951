# Every library that Puck is made of, on every platform. Each is built from this source by its recipe in libraries/, and
# linked statically as puck_lib::<name>. A library comes after those that it uses.
#
#   DEBIAN    the source package and suite that apt gets it from, and the SHA-256 of its tarball
#   RELEASE   the makers' own file, for where there is no apt, and its SHA-256 if Debian repacked it
#   PATCHES   those of Debian's patches that are applied: the security fixes
#   TERMS     the licence: its SPDX name, and the file that players get
#   FOR       native: not on the web. tests: only Puck's own tests use it

include("${CMAKE_CURRENT_LIST_DIR}/prebuild/prebuild.cmake")

puck_pin(sdl3 3.2.10 TERMS Zlib LICENSE.txt FOR native
  DEBIAN libsdl3/trixie dede2b1f08d2a7c6c5ec558258de75c846c5e3ea5e5687f8b2f9d896c8467335
  RELEASE https://github.com/libsdl-org/SDL/releases/download/release-3.2.10/SDL3-3.2.10.tar.gz
    f87be7b4dec66db4098e9c167b2aa34e2ca10aeb5443bdde95ae03185ed513e0)
puck_pin(khronos ${pin_sdl3_VERSION} TERMS Zlib LICENSE.txt FOR native
  DEBIAN ${pin_sdl3_DEBIAN} RELEASE ${pin_sdl3_RELEASE})
puck_pin(zlib 1.3.1 TERMS Zlib LICENSE
  DEBIAN zlib/trixie 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  RELEASE https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
    9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)

# Text
puck_pin(brotli 1.1.0 TERMS MIT LICENSE
  DEBIAN brotli/trixie 10973f4b4199eafa1d5735ef661ddb2ec2f97319ee9fd1824d4aabe08cff5265
  RELEASE https://github.com/google/brotli/archive/refs/tags/v1.1.0.tar.gz
    e720a6ca29428b803f4ad165371771f5398faba397edf6778837a18599ea13ff)
puck_pin(freetype 2.13.3 TERMS FTL docs/FTL.TXT USES zlib brotli
  DEBIAN freetype/trixie 686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de PATCHES CVE-*
  RELEASE https://download.savannah.gnu.org/releases/freetype/freetype-2.13.3.tar.xz
    0550350666d427c74daeb85d5ac7bb353acba5f76956395995311a9c6f063289)
puck_pin(harfbuzz 10.2.0 TERMS MIT-Modern-Variant COPYING USES freetype
  DEBIAN harfbuzz/trixie 620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227 PATCHES *cmap-malloc*
  RELEASE https://github.com/harfbuzz/harfbuzz/releases/download/10.2.0/harfbuzz-10.2.0.tar.xz)
puck_pin(sheenbidi 3.0.0 TERMS Apache-2.0 LICENSE
  DEBIAN sheenbidi/forky c009ee6153991998f4fa42af7ca3b1494cb716522d85cf8ebd7b869f6a459301
  RELEASE https://github.com/Tehreer/SheenBidi/archive/refs/tags/v3.0.0.tar.gz
    86c56014034739ba39a24c23eb00323b0bf6f737354f665786015fca842af786)
puck_pin(raqm 0.10.2 TERMS MIT COPYING USES harfbuzz freetype sheenbidi
  DEBIAN raqm/trixie 3e936f2c4e585c3168dbe121fcb7d6c55702027c68e491076381da5c4060559c
  RELEASE https://github.com/HOST-Oman/libraqm/releases/download/v0.10.2/raqm-0.10.2.tar.xz)
puck_pin(unibreak 6.1 TERMS Zlib LICENCE
  DEBIAN libunibreak/trixie 890674996168ef5ba143d80d49ab8b61594a4eb70198dcac76caf6e1bd264a41
  RELEASE https://github.com/adah1972/libunibreak/archive/refs/tags/libunibreak_6_1.tar.gz)
puck_pin(utf8proc 2.9.0 TERMS MIT LICENSE.md FOR native
  DEBIAN utf8proc/trixie 18c1626e9fc5a2e192311e36b3010bfc698078f692888940f1fa150547abb0c1
  RELEASE https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.9.0.tar.gz)
puck_pin(utfcpp 4.0.5 TERMS BSL-1.0 LICENSE
  DEBIAN utfcpp/trixie ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf
  RELEASE https://github.com/nemtrif/utfcpp/archive/refs/tags/v4.0.5.tar.gz)
# The fonts' source needs FontForge, so these are Debian's binary packages.
puck_pin(dejavu 2.37 TERMS Bitstream-Vera LICENSE
  DEBIAN_BINARY fonts-dejavu-core/bookworm 8892669e51aab4dc56682c8e39d8ddb7d70fad83c369344e1e240bf3ca22bb76
    fonts-dejavu-extra/bookworm 6cb7ed32de6df209c065e9e5cc5154a2f36d4c334d9a0af534fabb67d38ab75b
  RELEASE https://github.com/dejavu-fonts/dejavu-fonts/releases/download/version_2_37/dejavu-fonts-ttf-2.37.tar.bz2
    fa9ca4d13871dd122f61258a80d01751d603b4d3ee14095d65453b4e846e17d7)

# Sound
puck_pin(miniaudio 0.11.22 TERMS MIT-0 LICENSE
  DEBIAN miniaudio/trixie c16866ce5071744f60874f9b0e0c2dbee2dfea96ac2c43a06a02cd1df23a019c
  RELEASE https://github.com/mackron/miniaudio/archive/refs/tags/0.11.22.tar.gz
    bcb07bfb27e6fa94d34da73ba2d5642d4940b208ec2a660dbf4e52e6b7cd492f)
puck_pin(ogg 1.3.5 TERMS BSD-3-Clause COPYING
  DEBIAN libogg/trixie c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705
  RELEASE https://downloads.xiph.org/releases/ogg/libogg-1.3.5.tar.xz)
puck_pin(vorbis 1.3.7 TERMS BSD-3-Clause COPYING USES ogg
  DEBIAN libvorbis/trixie 0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab
  RELEASE https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.gz)
puck_pin(opus_codec 1.5.2 TERMS BSD-3-Clause COPYING
  DEBIAN opus/trixie 65c1d2f78b9f2fb20082c38cbe47c951ad5839345876e46941612ee87f9a7ce1
  RELEASE https://downloads.xiph.org/releases/opus/opus-1.5.2.tar.gz)
puck_pin(opus 0.12 TERMS BSD-3-Clause COPYING USES opus_codec ogg
  DEBIAN opusfile/trixie 118d8601c12dd6a44f52423e68ca9083cc9f2bfe72da7a8c1acb22a80ae3550b PATCHES CVE-*
  RELEASE https://downloads.xiph.org/releases/opus/opusfile-0.12.tar.gz)

# Images
puck_pin(spng 0.7.4 TERMS BSD-2-Clause LICENSE USES zlib
  DEBIAN libspng/trixie 47ec02be6c0a6323044600a9221b049f63e1953faf816903e7383d4dc4234487
  RELEASE https://github.com/randy408/libspng/archive/refs/tags/v0.7.4.tar.gz)
puck_pin(stb 2024-11-09 TERMS MIT LICENSE
  DEBIAN libstb/trixie a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74
  RELEASE https://github.com/nothings/stb/archive/5c205738c191bcb0abc65c4febfa9bd25ff35234.tar.gz
    cfeab9f800961882d6d22ddf36e965523b33002f4f937de08321304c9ba72af3)
puck_pin(webp 1.5.0 TERMS BSD-3-Clause COPYING
  DEBIAN libwebp/trixie 7d6fab70cf844bf6769077bd5d7a74893f8ffd4dfb42861745750c63c2a5c92c
  RELEASE https://storage.googleapis.com/downloads.webmproject.org/releases/webp/libwebp-1.5.0.tar.gz)

# Geometry and physics
puck_pin(libm 1.2.5 TERMS MIT COPYRIGHT
  DEBIAN musl/trixie a9a118bbe84d8764da0ea0d28b3ab3fae8477fc7e4085d90102b8596fc7c75e4
  RELEASE https://musl.libc.org/releases/musl-1.2.5.tar.gz)
puck_pin(box2d 2.4.1 TERMS MIT LICENSE USES libm
  DEBIAN box2d/trixie d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2
  RELEASE https://github.com/erincatto/box2d/archive/refs/tags/v2.4.1.tar.gz)
puck_pin(tess 9.0.2 TERMS SGI-B-2.0 LICENSE
  DEBIAN libglu/trixie 24effdfb952453cc00e275e1c82ca9787506aba0282145fff054498e60e19a65
  RELEASE https://archive.mesa3d.org/glu/glu-9.0.2.tar.gz)

# Documents and the command line
puck_pin(fmt 10.1.1 TERMS MIT LICENSE.rst
  DEBIAN fmtlib/trixie 7000f214d2628f04174822f8048c573f1608194408d7931121595a03f1c18a17
  RELEASE https://github.com/fmtlib/fmt/archive/refs/tags/10.1.1.tar.gz
    78b8c0a72b1c35e4443a7e308df52498252d1cefc2b08c9a97bc9ee6cfe61f8b)
puck_pin(fast_float 8.0.0 TERMS MIT LICENSE-MIT
  DEBIAN fast-float/trixie f312f2dc34c61e665f4b132c0307d6f70ad9420185fa831911bc24408acf625d
  RELEASE https://github.com/fastfloat/fast_float/archive/refs/tags/v8.0.0.tar.gz)
puck_pin(pugixml 1.14 TERMS MIT LICENSE.md
  DEBIAN pugixml/trixie 610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e
  RELEASE https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz)
puck_pin(json 3.11.3 TERMS MIT LICENSE.MIT
  DEBIAN nlohmann-json3/trixie 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406
  RELEASE https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz)
puck_pin(zstd 1.5.7 TERMS BSD-3-Clause LICENSE
  DEBIAN libzstd/trixie 0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
  RELEASE https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
    eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3)
puck_pin(cli11 2.1.2 TERMS BSD-3-Clause LICENSE
  DEBIAN cli11/bookworm 8143d20b688e98ccce8e24562d3b68e5f47c12e896c42c7ca8553dbde5bed55d
  RELEASE https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.1.2.tar.gz
    26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)

# The inspector
puck_pin(imgui 1.90.1 TERMS MIT LICENSE.txt
  DEBIAN imgui/trixie ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c
  RELEASE https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz
    21dcc985bb2ae8fe48047c86135dbc438d6980a8f2e08babbda5be820592f282)

# Tests
puck_pin(gtest 1.16.0 TERMS BSD-3-Clause LICENSE FOR tests
  DEBIAN googletest/trixie 2f54382b5d13d6cd0be2afc524f1e510d37f8ba78c2d439c5bea64ef37e30d01
  RELEASE https://github.com/google/googletest/archive/refs/tags/v1.16.0.tar.gz
    78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399)
puck_pin(rapidcheck a5724ea TERMS BSD-2-Clause LICENSE.md FOR tests
  DEBIAN rapidcheck/trixie a56df6c2fc91ae1a49092666e8115e71801fc2976543b822a616561c8b49a4b7)

puck_prebuild_libraries()
