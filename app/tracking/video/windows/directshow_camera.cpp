// Finds Windows' cameras through DirectShow, which also lists those that programs offer, such as OBS and DroidCam.
#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "os/windows/com.h"
#include "os/windows/privacy.h"
#include "tracking/video/camera_device.h"
// It needs windows.h first. Without the macro it forbids strcpy and its like.
#define NO_DSHOW_STRSAFE
#include <dshow.h>

namespace floof {
namespace {

using os::ComPtr;

struct ListedCamera {
    CameraInfo info;
    ComPtr<IMoniker> moniker;
};

/// Empty if it has none.
std::string text_property(IPropertyBag& properties, const wchar_t* name) {
    VARIANT value;
    VariantInit(&value);
    const bool has_text = SUCCEEDED(properties.Read(name, &value, nullptr)) && value.vt == VT_BSTR;
    std::string text = has_text ? os::narrow({value.bstrVal, SysStringLen(value.bstrVal)}) : "";
    VariantClear(&value);
    return text;
}

std::vector<ListedCamera> directshow_cameras() {
    const auto devices = os::create_com_object<ICreateDevEnum>(CLSID_SystemDeviceEnum);
    ComPtr<IEnumMoniker> monikers;
    if (!devices || devices->CreateClassEnumerator(CLSID_VideoInputDeviceCategory, &monikers, 0) != S_OK) {
        return {};
    }
    std::vector<ListedCamera> cameras;
    for (ComPtr<IMoniker> moniker; monikers->Next(1, moniker.ReleaseAndGetAddressOf(), nullptr) == S_OK;) {
        if (ComPtr<IPropertyBag> properties;
            SUCCEEDED(moniker->BindToStorage(nullptr, nullptr, IID_PPV_ARGS(&properties)))) {
            // Only a device with a driver has a path.
            cameras.push_back({{static_cast<int>(cameras.size()), text_property(*properties.Get(), L"FriendlyName"),
                                text_property(*properties.Get(), L"DevicePath").empty()},
                               moniker});
        }
    }
    return cameras;
}

/// FFmpeg's name for it, which tells two cameras of one model apart.
std::string unique_name(IMoniker& camera) {
    ComPtr<IBindCtx> context;
    wchar_t* text = nullptr;
    if (SUCCEEDED(CreateBindCtx(0, &context))) {
        camera.GetDisplayName(context.Get(), nullptr, &text);
    }
    std::string name = os::narrow(os::take_com_text(text));
    std::ranges::replace(name, ':', '_');
    return name;
}

/// That of its first pin that has one, which is the one for video.
ComPtr<IAMStreamConfig> stream_config(IMoniker& camera) {
    ComPtr<IBaseFilter> filter;
    ComPtr<IEnumPins> pins;
    ComPtr<IAMStreamConfig> config;
    if (SUCCEEDED(camera.BindToObject(nullptr, nullptr, IID_PPV_ARGS(&filter))) && SUCCEEDED(filter->EnumPins(&pins))) {
        for (ComPtr<IPin> pin; !config && pins->Next(1, pin.ReleaseAndGetAddressOf(), nullptr) == S_OK;) {
            pin.As(&config);
        }
    }
    return config;
}

void free_media_type(AM_MEDIA_TYPE* type) {
    if (type->pUnk != nullptr) {
        type->pUnk->Release();
    }
    CoTaskMemFree(type->pbFormat);
    CoTaskMemFree(type);
}

/// A format states a range of rates. These are its fastest, and the usual and the wanted ones within it.
void add_modes(const BITMAPINFOHEADER& picture, const VIDEO_STREAM_CONFIG_CAPS& range, int wanted_rate,
               std::vector<CameraMode>& modes) {
    const auto rate_of = [](LONGLONG ticks) {
        return static_cast<int>(std::lround(1e7 / std::max<double>(ticks, 1e4)));
    };
    const int fastest = rate_of(range.MinFrameInterval);
    for (const int rate : {fastest, 60, 30, wanted_rate}) {
        if (rate <= fastest && rate >= rate_of(range.MaxFrameInterval)) {
            modes.push_back({picture.biWidth, std::abs(picture.biHeight), rate});
        }
    }
}

std::vector<CameraMode> modes_of(IMoniker& camera, int wanted_rate) {
    const ComPtr<IAMStreamConfig> config = stream_config(camera);
    int count = 0;
    int size = 0;
    VIDEO_STREAM_CONFIG_CAPS range{};
    if (!config || FAILED(config->GetNumberOfCapabilities(&count, &size)) || size != sizeof range) {
        return {};
    }
    std::vector<CameraMode> modes;
    for (int format = 0; format < count; ++format) {
        AM_MEDIA_TYPE* type = nullptr;
        if (config->GetStreamCaps(format, &type, reinterpret_cast<BYTE*>(&range)) != S_OK) {
            continue;
        }
        if (type->formattype == FORMAT_VideoInfo && type->cbFormat >= sizeof(VIDEOINFOHEADER)) {
            add_modes(reinterpret_cast<const VIDEOINFOHEADER*>(type->pbFormat)->bmiHeader, range, wanted_rate, modes);
        }
        free_media_type(type);
    }
    return modes;
}

}  // namespace

std::vector<CameraInfo> cameras_in(const std::filesystem::path& /*devices*/) {
    std::vector<CameraInfo> cameras;
    for (const ListedCamera& camera : directshow_cameras()) {
        cameras.push_back(camera.info);
    }
    return cameras;
}

std::string where_cameras_are(const std::filesystem::path& /*devices*/) {
    return "";
}

/// That it is busy or forbidden shows only once it is switched on.
CameraDevice usable_camera_device(int index, const std::filesystem::path& /*devices*/, std::string_view others) {
    const std::vector<ListedCamera> cameras = directshow_cameras();
    if (index >= std::ssize(cameras)) {
        fail("camera {}: no such camera; {}", index, others);
    }
    const std::string& name = cameras[index].info.name;
    return {name, fmt::format("camera {} ({})", index, name), unique_name(*cameras[index].moniker.Get())};
}

ModeChoice choose_camera_mode(int index, const std::filesystem::path& /*devices*/, const CameraMode& wanted) {
    const std::vector<ListedCamera> cameras = directshow_cameras();
    const std::vector<CameraMode> modes =
        index < std::ssize(cameras) ? modes_of(*cameras[index].moniker.Get(), wanted.rate) : std::vector<CameraMode>();
    const auto distance = [&](const CameraMode& mode) {
        return std::pair(std::abs(mode.width - wanted.width) + std::abs(mode.height - wanted.height),
                         std::abs(mode.rate - wanted.rate));
    };
    return {modes.empty() ? CameraMode{0, 0, 0} : std::ranges::min(modes, {}, distance), worth_offering(modes)};
}

/// Windows gives a camera to one program at a time, and has no one error for that.
void fail_to_start(const CameraDevice& device) {
    if (os::is_forbidden_by_privacy(L"webcam")) {
        fail("{}: permission denied; in Windows' Settings, under Privacy, Camera, let desktop apps use it",
             device.description);
    }
    fail<Busy>("{}: does not start; close the other program that uses it, such as OBS or a browser",
               device.description);
}

}  // namespace floof
