#!/usr/bin/env bash
# Redraws docs/images/talking.webp. It needs build/bin/gestura, and ffmpeg with libwebp.
set -euo pipefail
cd "$(dirname "$0")/.."
clips=$(mktemp -d)
trap 'rm -r "$clips"' EXIT

line="Hello! Give me a line of text, and my hands and eyes will find their own way. Even for something enormous."
inputs=() panels="" index=0
for speaker in default presenter shy; do
  build/bin/gestura say "$line" --speaker $speaker --seed $((index + 1)) --idle-ends --fps 20 --size 880x800 -o "$clips/$speaker.mp4"
  inputs+=(-i "$clips/$speaker.mp4")
  panels+="[$index]scale=330:300,drawtext=text=$speaker:x=14:y=12:fontsize=15:fontcolor=0x4a5468[p$index];"
  index=$((index + 1))
done
ffmpeg -v error -y "${inputs[@]}" -filter_complex "${panels}[p0][p1][p2]hstack=3" -an -c:v libwebp -quality 62 \
  -loop 0 docs/images/talking.webp
