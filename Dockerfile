FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml requirements.txt README.md ./
COPY guessbot guessbot
RUN python -m venv /opt/guessbot \
    && /opt/guessbot/bin/pip install --no-cache-dir -c requirements.txt ".[postgres]"

FROM python:3.13-slim
COPY --from=build /opt/guessbot /opt/guessbot
RUN useradd --system --uid 10001 guessbot && install -d -o guessbot /data
ENV PATH=/opt/guessbot/bin:$PATH
USER guessbot
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/opt/guessbot/bin/guessbot"]
