#!/usr/bin/env bash
# Runs the dotnet that ./dev installs, so that it reports to nobody and leaves no build server running.
set -euo pipefail

environment=${GESTURA_DOTNET_ENV:-$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/build/dotnet-env}
export DOTNET_ROOT=$environment/lib/dotnet DOTNET_CLI_HOME=${DOTNET_CLI_HOME:-$environment/home}
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 NuGetAudit=false
export DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=false
export DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_EnableDiagnostics=0
mkdir -p "$DOTNET_CLI_HOME"
exec "$DOTNET_ROOT/dotnet" "$@"
