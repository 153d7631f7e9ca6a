// WASAPI in its shared mode, so that OBS and Discord can hear the same microphone.
#include <algorithm>

#include "core/error.h"
#include "os/windows/com.h"
#include "sound/microphone.h"
// They need windows.h first.
#include <audioclient.h>
#include <mmdeviceapi.h>

namespace floof {
namespace {

using os::ComPtr;

struct Endpoint {
    MicrophoneInfo info;
    ComPtr<IMMDevice> device;
};

ComPtr<IMMDeviceEnumerator> audio_devices() {
    return os::create_com_object<IMMDeviceEnumerator>(__uuidof(MMDeviceEnumerator));
}

std::string friendly_name(IMMDevice& device) {
    // PKEY_Device_FriendlyName, which no library of MinGW's defines.
    constexpr PROPERTYKEY kFriendlyName{{0xa45c254e, 0xdf1c, 0x4efd, {0x80, 0x20, 0x67, 0xd1, 0x46, 0xa8, 0x50, 0xe0}},
                                        14};
    ComPtr<IPropertyStore> properties;
    PROPVARIANT value{};
    const bool has_name = SUCCEEDED(device.OpenPropertyStore(STGM_READ, &properties)) &&
                          SUCCEEDED(properties->GetValue(kFriendlyName, &value)) && value.vt == VT_LPWSTR;
    std::string name = has_name ? os::narrow(value.pwszVal) : "Microphone";
    PropVariantClear(&value);
    return name;
}

/// They go by the names that the user sees, which Windows numbers where two would be alike.
std::vector<Endpoint> capture_endpoints() {
    const auto devices = audio_devices();
    ComPtr<IMMDeviceCollection> collection;
    UINT count = 0;
    if (devices && SUCCEEDED(devices->EnumAudioEndpoints(eCapture, DEVICE_STATE_ACTIVE, &collection))) {
        collection->GetCount(&count);
    }
    std::vector<Endpoint> endpoints;
    for (UINT index = 0; index < count; ++index) {
        if (ComPtr<IMMDevice> device; SUCCEEDED(collection->Item(index, &device))) {
            const std::string name = friendly_name(*device.Get());
            endpoints.push_back({{name, name}, device});
        }
    }
    return endpoints;
}

/// Null if it is not there.
ComPtr<IMMDevice> find_endpoint(std::string_view name) {
    ComPtr<IMMDevice> device;
    if (!name.empty()) {
        for (const Endpoint& endpoint : capture_endpoints()) {
            device = !device && endpoint.info.name == name ? endpoint.device : device;
        }
    } else if (const auto devices = audio_devices()) {
        devices->GetDefaultAudioEndpoint(eCapture, eConsole, &device);
    }
    return device;
}

class WasapiMicrophone final : public Microphone {
public:
    explicit WasapiMicrophone(std::string_view name)
        : label_(name.empty() ? "default microphone" : fmt::format("microphone {}", name)) {
        const ComPtr<IMMDevice> device = find_endpoint(name);
        check(device ? device->Activate(__uuidof(IAudioClient), CLSCTX_INPROC_SERVER, nullptr, &client_)
                     : AUDCLNT_E_DEVICE_INVALIDATED);
        const WAVEFORMATEX format{.wFormatTag = WAVE_FORMAT_PCM,
                                  .nChannels = 1,
                                  .nSamplesPerSec = kSampleRate,
                                  .nAvgBytesPerSec = kSampleRate * sizeof(std::int16_t),
                                  .nBlockAlign = sizeof(std::int16_t),
                                  .wBitsPerSample = 16};
        constexpr DWORD kConvertWell = 0x80000000 | 0x08000000;  // AUTOCONVERTPCM and SRC_DEFAULT_QUALITY.
        constexpr REFERENCE_TIME kOneSecond = 10'000'000;        // A long buffer lets the reader be late.
        check(client_->Initialize(AUDCLNT_SHAREMODE_SHARED, kConvertWell, kOneSecond, 0, &format, nullptr));
        check(client_->GetService(IID_PPV_ARGS(&capture_)));
        check(client_->Start());
    }

    std::vector<float> read() override {
        std::vector<float> samples;
        while (true) {
            BYTE* bytes = nullptr;
            UINT32 count = 0;
            DWORD flags = 0;
            if (FAILED(capture_->GetBuffer(&bytes, &count, &flags, nullptr, nullptr))) {
                fail("{}: has gone; plug it in again, or choose another", label_);
            }
            if (count == 0) {
                return samples;
            }
            samples.resize(samples.size() + count);
            if ((flags & AUDCLNT_BUFFERFLAGS_SILENT) == 0) {
                const auto* packet = reinterpret_cast<const std::int16_t*>(bytes);
                std::transform(packet, packet + count, samples.end() - count,
                               [](std::int16_t sample) { return static_cast<float>(sample) / 32768; });
            }
            capture_->ReleaseBuffer(count);
        }
    }

private:
    void check(HRESULT result) const {
        if (result == AUDCLNT_E_DEVICE_INVALIDATED) {
            fail("{}: not found; plug one in, and choose it in the system's sound settings", label_);
        }
        if (result == AUDCLNT_E_DEVICE_IN_USE) {
            fail("{}: is busy; close the program that has taken it for itself", label_);
        }
        if (result == E_ACCESSDENIED) {
            fail("{}: permission denied; in Windows' Settings, under Privacy, Microphone, let desktop apps use it",
                 label_);
        }
        if (FAILED(result)) {
            fail(
                "{}: cannot open it (error {:#x}); check the system's sound settings, or choose one that floof doctor "
                "lists",
                label_, static_cast<std::uint32_t>(result));
        }
    }

    std::string label_;
    ComPtr<IAudioClient> client_;
    ComPtr<IAudioCaptureClient> capture_;
};

}  // namespace

std::vector<MicrophoneInfo> list_microphones() {
    std::vector<MicrophoneInfo> microphones;
    for (const Endpoint& endpoint : capture_endpoints()) {
        microphones.push_back(endpoint.info);
    }
    return microphones;
}

std::unique_ptr<Microphone> open_system_microphone(std::string_view name) {
    return std::make_unique<WasapiMicrophone>(name);
}

}  // namespace floof
