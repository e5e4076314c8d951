// Burns the picture away as `amount` goes from 0 to 1.

uniform float amount;
uniform vec3 ember;

float noise(vec2 point) {
    vec2 part = smoothstep(0.0, 1.0, fract(point));
    vec4 corners = fract(sin(dot(floor(point), vec2(1.0, 57.0)) + vec4(0.0, 1.0, 57.0, 58.0)) * 437.585);
    return mix(mix(corners.x, corners.y, part.x), mix(corners.z, corners.w, part.x), part.y);
}

vec4 shade(vec2 uv) {
    vec4 color = picture(uv);
    float left = 0.7 * noise(uv * size / 18.0) + 0.3 * noise(uv * size / 6.0) + 0.15 - amount * 1.2;
    color.rgb = mix(ember * color.a, color.rgb, smoothstep(0.03, 0.12, left));
    return color * smoothstep(0.0, 0.02, left);
}
