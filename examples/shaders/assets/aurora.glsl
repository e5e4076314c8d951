// Curtains of light over a night sky, from nothing but the place and the time.

uniform vec3 low_color;
uniform vec3 high_color;

vec4 shade(vec2 uv) {
    vec3 sky = mix(vec3(0.05, 0.09, 0.2), vec3(0.01, 0.02, 0.07), uv.y);
    for (float band = 0.0; band < 3.0; band += 1.0) {
        float x = uv.x * (4.0 + band) + band * 2.0;
        float hem = 0.5 + 0.12 * band + 0.07 * sin(x + time * 0.4) + 0.03 * sin(x * 2.7 - time * 0.7);
        float above = uv.y - hem;
        float rays = 0.75 + 0.25 * sin(x * 9.0 + 3.0 * sin(x * 2.0 + time));
        float light = smoothstep(-0.04, 0.02, above) * exp(-max(above, 0.0) * 9.0) * rays;
        sky += mix(low_color, high_color, clamp(above * 5.0 + band * 0.25, 0.0, 1.0)) * light * 0.6;
    }
    return vec4(sky, 1.0);
}
