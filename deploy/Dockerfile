# Build from the top of the repository: docker build -f deploy/Dockerfile .
FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml README.md ./
COPY engine engine
COPY server server
COPY web web
RUN python -m venv /opt/saratoga && /opt/saratoga/bin/pip install --no-cache-dir .

FROM python:3.12-slim
RUN useradd --system --uid 10001 saratoga && install -d -o saratoga /data
COPY --from=build /opt/saratoga /opt/saratoga
ENV PATH=/opt/saratoga/bin:$PATH SARATOGA_HOST=0.0.0.0 SARATOGA_DATA_DIR=/data PORT=8000
USER 10001
# Holds the private Redis's files when there is no REDIS_URL.
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"PORT\"]}/healthz')"]
CMD ["saratoga", "serve"]
