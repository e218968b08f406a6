FROM python:3.11-slim-bookworm AS build

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY requirements.txt .
RUN python -m venv /opt/spider && /opt/spider/bin/pip install -r requirements.txt
COPY . .
RUN /opt/spider/bin/pip install --no-deps .


FROM python:3.11-slim-bookworm

# A volume that is mounted at /backups takes its owner and mode from this folder.
RUN useradd --create-home --uid 10001 spider && install -d -o spider -m 700 /backups
COPY --from=build /opt/spider /opt/spider
ENV PATH=/opt/spider/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/spider
# Compiled here, the searches are ready as soon as a container starts.
RUN python -c "from spider import player, puzzles, solver; player.warm_up(); puzzles.warm_up(); solver.warm_up()"

EXPOSE 8000
CMD ["spider-server", "serve", "--host", "0.0.0.0", "--port", "8000"]
