# From the repository's root: docker build -f deploy/Dockerfile -t napkin .
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/napkin uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
COPY --from=build /opt/napkin /opt/napkin
RUN useradd --system --uid 800 napkin && install -d -o napkin -m 700 /data
ENV PATH=/opt/napkin/bin:$PATH NAPKIN_DATA_DIR=/data NAPKIN_IN_DOCKER=true
USER napkin
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["napkin", "--host", "0.0.0.0", "--no-browser"]
