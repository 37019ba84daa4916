# Any image with Go at /usr/local/go and CA certificates will do. It needs no shell.
ARG BUILDER=golang:1.26

FROM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN ["go", "mod", "download"]
COPY . .
ARG VERSION=dev
ENV CGO_ENABLED=0 GOFLAGS="-trimpath '-ldflags=-s -w -X main.version=${VERSION}'"
RUN ["go", "build", "-o", "/hotelsync", "./cmd/hotelsync"]
RUN ["go", "run", "./scripts/licences", "/licences"]
WORKDIR /empty

FROM scratch
COPY --from=build --chown=65532:65532 /empty /tmp
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=build /licences /licences
COPY --from=build /hotelsync /hotelsync
USER 65532:65532
ENTRYPOINT ["/hotelsync"]
CMD ["sync"]
