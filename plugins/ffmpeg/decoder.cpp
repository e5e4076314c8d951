#include "module.hpp"

#include <cstring>
#include <vector>

namespace puck::ffmpeg {
namespace {

/// Far above any real packet or codec settings.
constexpr std::size_t max_packet_size = std::size_t{1} << 22;

struct Decoder {
    Owned<AVCodecContext, avcodec_free_context> context;
    Owned<AVPacket, av_packet_free> packet{av_packet_alloc()};
    Owned<AVFrame, av_frame_free> frame{av_frame_alloc()};
    std::vector<float> samples;
};

template <class Sample>
void interleave(const AVFrame& frame, float scale, std::vector<float>& samples) {
    const auto channels = static_cast<std::size_t>(frame.ch_layout.nb_channels);
    const auto frames = static_cast<std::size_t>(frame.nb_samples);
    samples.resize(channels * frames);
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const auto* plane = reinterpret_cast<const Sample*>(frame.extended_data[channel]);
        for (std::size_t i = 0; i < frames; ++i)
            samples[i * channels + channel] = static_cast<float>(plane[i]) * scale;
    }
}

}  // namespace

void* open_decoder(bool is_alac, const char* config, std::size_t config_size) {
    const AVCodec* codec = avcodec_find_decoder(is_alac ? AV_CODEC_ID_ALAC : AV_CODEC_ID_AAC);
    if (codec == nullptr || config_size == 0 || config_size > max_packet_size) return nullptr;

    auto decoder = std::make_unique<Decoder>();
    decoder->context.reset(avcodec_alloc_context3(codec));
    if (!decoder->context || !decoder->packet || !decoder->frame) return nullptr;

    AVCodecContext& context = *decoder->context;
    context.extradata = static_cast<std::uint8_t*>(av_mallocz(config_size + AV_INPUT_BUFFER_PADDING_SIZE));
    if (context.extradata == nullptr) return nullptr;
    std::memcpy(context.extradata, config, config_size);
    context.extradata_size = static_cast<int>(config_size);
    context.flags2 |= AV_CODEC_FLAG2_SKIP_MANUAL;  // The caller trims.
    return avcodec_open2(&context, codec, nullptr) < 0 ? nullptr : decoder.release();
}

bool decode(void* decoder, const char* packet, std::size_t size, formats::AacBlock* block) {
    auto& [context, padded, frame, samples] = *static_cast<Decoder*>(decoder);
    av_packet_unref(padded.get());
    if (size == 0 || size > max_packet_size || av_new_packet(padded.get(), static_cast<int>(size)) < 0) return false;
    std::memcpy(padded->data, packet, size);
    if (avcodec_send_packet(context.get(), padded.get()) < 0) return false;
    if (avcodec_receive_frame(context.get(), frame.get()) < 0) return false;

    switch (frame->format) {
    case AV_SAMPLE_FMT_FLTP:
        interleave<float>(*frame, 1, samples);
        break;
    case AV_SAMPLE_FMT_S16P:
        interleave<std::int16_t>(*frame, 0x1p-15f, samples);
        break;
    case AV_SAMPLE_FMT_S32P:
        interleave<std::int32_t>(*frame, 0x1p-31f, samples);
        break;
    default:
        return false;
    }
    *block = {samples.data(), frame->nb_samples, frame->ch_layout.nb_channels, frame->sample_rate};
    return true;
}

void reset_decoder(void* decoder) {
    avcodec_flush_buffers(static_cast<Decoder*>(decoder)->context.get());
}

void close_decoder(void* decoder) {
    delete static_cast<Decoder*>(decoder);
}

}  // namespace puck::ffmpeg
