# One image holds the four services and the tenor command. The models are inside the binaries.
FROM golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 GOBIN=/out go install -trimpath ./cmd/... ./services/...

FROM alpine:3.22
COPY --from=build /out/ /usr/local/bin/
USER nobody
ENV TENOR_OPS_ADDR=:9470
CMD ["tenor", "--help"]
