FROM python:3.14.8-slim-trixie AS build
RUN pip install --no-cache-dir uv
COPY . /src
RUN uv venv /opt/paragone \
    && uv pip install --python /opt/paragone --no-cache --compile-bytecode /src

FROM python:3.14.8-slim-trixie
COPY --from=build /opt/paragone /opt/paragone
# Figures have their captions set in system fonts, which must cover the catalog's scripts.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fontconfig-config fonts-dejavu-core \
        fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --create-home paragone && install -d -o paragone /data
USER paragone
ENV PATH=/opt/paragone/bin:$PATH \
    PARAGONE_HOME=/data/home \
    PARAGONE_CACHE=/data/cache \
    HF_HOME=/data/cache/huggingface
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["paragone"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
