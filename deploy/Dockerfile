# docker build -f deploy/Dockerfile -t boardroom:0.1.0 .

# Any image with Rust 1.95, a C compiler, a static glibc and CA certificates will do.
ARG BUILDER=docker.io/library/rust:1.95-bookworm

FROM ${BUILDER} AS build
WORKDIR /src
COPY . .
RUN deploy/build-static /out && mkdir -p /volumes/data

FROM scratch
# For a Redis or a collector behind TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/ /usr/bin/
COPY --from=build --chown=65532:65532 /volumes/ /
COPY LICENSE /
USER 65532:65532
ENV PATH=/usr/bin BOARDROOM_LISTEN=0.0.0.0:8080 BOARDROOM_DATA=/data
WORKDIR /data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["boardroom"]
