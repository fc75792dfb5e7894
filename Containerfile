# An image of the server alone. docs/hosting.md says how to build and run it.
ARG BASE=debian:13-slim

FROM $BASE AS build
WORKDIR /source
COPY dev ./
COPY scripts scripts
RUN ./dev install
COPY . .
# A compiler may need over a gigabyte, so a small machine should lower this.
ARG JOBS
RUN cmake --preset release && cmake --build --preset release --target inarow --parallel "${JOBS:-$(nproc)}"

# The image holds the program, the libraries that it loads, and BusyBox for the health check and for a shell.
RUN apt-get install -y -q --no-install-recommends busybox \
 && install -D --strip -t /image/usr/bin build/release/inarow /usr/bin/busybox \
 && ldd /image/usr/bin/* | awk '/\(0x/ { print $(NF - 1) }' | grep / | sort -u | xargs cp --parents -t /image \
 && mkdir /image/bin \
 && for name in $(busybox --list); do ln -s /usr/bin/busybox "/image/bin/$name"; done \
 && install -D -m 644 LICENSE /image/usr/share/doc/inarow/copyright \
 && install -d -m 1777 /image/tmp \
 && install -d -m 700 -o 10000 -g 10000 /image/data

FROM scratch
COPY --from=build /image /
USER 10000:10000
ENV PATH=/usr/bin:/bin INAROW_HOST=0.0.0.0 INAROW_PORT=8080 INAROW_DB=/data/inarow.db
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --start-period=1m CMD wget -q -Y off -O /dev/null "http://127.0.0.1:$INAROW_PORT/healthz"
ENTRYPOINT ["inarow"]
CMD ["serve"]
