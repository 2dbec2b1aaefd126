FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/scenthound
RUN /opt/scenthound/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres,cluster]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home scenthound
RUN install -d -o scenthound -m 700 /data /var/cache/scenthound
COPY --from=build /opt/scenthound /opt/scenthound
ENV PATH=/opt/scenthound/bin:$PATH \
    SCENTHOUND_HOME=/data \
    SCENTHOUND_CACHE=/var/cache/scenthound \
    SCENTHOUND_HOST=0.0.0.0 \
    SCENTHOUND_NO_BROWSER=true
USER 10001
WORKDIR /data

# The cache stays writable: on another kind of processor the kernels are compiled once more.
RUN python -c "from scenthound.analysis.search import compile_kernels; compile_kernels(steered=True)"
RUN for search in "--algorithm relevant" "--algorithm exhaustive" "--preset thesis"; do \
      scenthound mine demo --target musk $search --iterations 10 --no-validate >/dev/null || exit; \
    done
RUN scenthound combine demo --target musk --front >/dev/null

VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('SCENTHOUND_PORT', 8000))); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
CMD ["scenthound", "serve"]
